/* Taps say where a level's pixels come from. They fold in the resize, the mirrored border and the
 * region of interest, so that shaders know of none of these.
 *
 * Bits 0 to 8 of a tap are the weight of the second of two neighbouring samples, from 0 to 256.
 * From bit 9 comes the first sample: its row, or its column's address. In a column's tap,
 * bit 31 says that ties between channels go to red. */
#ifndef VKS_HOG_TAPS_H
#define VKS_HOG_TAPS_H

#include "ops/hog/search.h"

/* The offsets of two runs of taps in the tables. Each starts one pixel early, for the gradient. */
typedef struct vks_taps {
    uint32_t columns, rows;
} vks_taps;

/* Adds the taps of a rectangle of a level, which may reach into the padding. */
vks_taps vks_add_taps(vks_search *search, vks_size level, vks_rect rect, bool mirror);

/* The same for the whole level with its padding. */
vks_taps vks_add_level_taps(vks_search *search, vks_size level);

/* Sets what hog/pixels.glsl reads, in a pass that has its groups: push constants 3 to 5, and
 * constants 1 to 3. */
void vks_set_pixel_source(const vks_search *search, vks_pass *pass);

#endif
