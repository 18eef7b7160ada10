/* Sees the cuts of a video, on the host. At a cut, much of the picture changes and no shift of the
 * last frame brings its detail back. A pan, or a change of light, passes only the first test. */
#ifndef VKS_TASKS_CUTS_H
#define VKS_TASKS_CUTS_H

#include "passes/frame/layout.h"

enum { VKS_THUMBNAIL_COLUMNS = 48, VKS_THUMBNAIL_ROWS = 32 };

typedef struct vks_thumbnail {
    int16_t levels[VKS_THUMBNAIL_ROWS][VKS_THUMBNAIL_COLUMNS];
    int16_t detail[VKS_THUMBNAIL_ROWS][VKS_THUMBNAIL_COLUMNS];
} vks_thumbnail;

/* It begins zeroed. */
typedef struct vks_cut_finder {
    bool has_last;
    vks_thumbnail last;
    double usual_likeness; /* Of the recent pairs of frames. */
} vks_cut_finder;

/* Takes the next frame, which may have any size, and tells whether a cut lies before it. */
bool vks_find_cut(vks_cut_finder *finder, const vks_frame *frame, const vks_frame_layout *layout,
                  const uint8_t *pixels);

#endif
