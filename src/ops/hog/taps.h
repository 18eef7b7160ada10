/* Taps say where a level's pixels come from. They fold in the resize, the mirrored border and the
 * region of interest, so that shaders know of none of these.
 *
 * Bits 0 to 8 of a tap are the weight of the second of two neighbouring samples, from 0 to 256.
 * From bit 9 comes the first sample: its row, or its column's address. In a column's tap,
 * bit 31 says that ties between channels go to red. */
#ifndef VKS_HOG_TAPS_H
#define VKS_HOG_TAPS_H

#include "ops/hog/search.h"

/* Where the taps of the columns and of the rows start in the tables. Both start one pixel early,
 * for the gradient. */
typedef struct vks_taps {
    uint32_t columns, rows;
} vks_taps;

/* Adds the taps of a rectangle of a level, which may reach into the padding. */
vks_taps vks_add_taps(vks_search *search, vks_size level, vks_rect rect, bool mirror);

/* The same for the whole level with its padding. */
vks_taps vks_add_level_taps(vks_search *search, vks_size level);

/* How shaders/ops/hog/pixels.glsl addresses the frame: in whole pixels, or in bytes if those are
 * `unaligned`. */
typedef struct vks_pixel_source {
    uint32_t frame_size, row_stride;
    uint32_t next_row, next_column; /* From a tap's first sample to its second. */
    bool blue_first, unaligned;
} vks_pixel_source;

/* For a pass of this many workgroups. */
vks_pixel_source vks_get_pixel_source(const vks_search *search, uint32_t groups);

#endif
