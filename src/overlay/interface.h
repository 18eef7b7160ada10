/* What the host hands to shaders/overlay/. Lengths are in pixels of the area that is drawn. */
#ifndef VKS_OVERLAY_INTERFACE_H
#define VKS_OVERLAY_INTERFACE_H

#include <vksight/hog.h>

typedef struct vks_overlay_push {
    float fixed_colour[4];
    float
        bounds[4]; /* Left, top, right, bottom. Boxes start at its corner, and are clipped to it. */
    float scale[2]; /* For each pixel of a box. */
    float area_size[2];
    float line_width;
    uint32_t id;                          /* Of the track. */
    float track[4];                       /* x, y, width, height. */
    float thresholds[VKS_HOG_MAX_MODELS]; /* A list's weaker boxes are not drawn. */
} vks_overlay_push;

#endif
