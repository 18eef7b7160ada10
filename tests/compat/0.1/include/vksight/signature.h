/* Colour signatures of boxes, by which a tracker tells its objects apart.
 *
 *   operator    inputs                              output 0
 *   signature   0 the frame, 1 a vks_box_list       a vks_descriptor_list: VKS_SIGNATURE_SIZE bytes
 *                                                   for each box, in their order
 *
 * A box is clipped to the frame and sampled on a grid over the middle half of its width and the
 * middle 80% of its height. Each of four bands, from the top down, gives a histogram of 36 bytes
 * that add up to about 255: 4 levels of brightness, by 3 of red less green, by 3 of blue less
 * green. A box with no pixel in the frame gives zeros. A list is read up to max_boxes.
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_SIGNATURE_H
#define VKSIGHT_SIGNATURE_H

#include <vksight/boxes.h>
#include <vksight/frame.h>
#include <vksight/plan.h>
#include <vksight/points.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_SIGNATURE_MAX_BOXES 65536

typedef struct vks_signature_desc {
    vks_plan_desc base;
    vks_frame frame;    /* No default. */
    uint32_t max_boxes; /* The room in input 1. Default 256, as a tracker's max_tracks. */
} vks_signature_desc;

VKS_API void vks_signature_defaults(vks_signature_desc *desc, size_t size);

#ifdef __cplusplus
}
#endif
#endif
