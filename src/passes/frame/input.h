/* Gives an operator its input frame in a form that a shader can read directly. */
#ifndef VKS_FRAME_INPUT_H
#define VKS_FRAME_INPUT_H

#include "gpu/recipe.h"
#include "passes/frame/interface.h"
#include "passes/frame/layout.h"

#include <math.h>

/* Upright pixels in a buffer. Strides and sizes are in bytes. */
typedef struct vks_pixels {
    vks_resource buffer;
    uint32_t pixel_size; /* 1 for grey; 3 or 4 for colour. */
    uint32_t row_stride, item_size;
    bool blue_first;
    bool unaligned; /* Colour pixels that are not whole words. */
} vks_pixels;

/* The bytes of the unit in which shaders address the frame. */
static inline uint32_t vks_address_unit(const vks_pixels *pixels) {
    return pixels->unaligned ? 1 : pixels->pixel_size;
}

/* The pixels of a region for each pixel of the copy that it is fitted into. */
static inline double vks_region_scale(vks_rect region, vks_size copy) {
    return fmax((double)region.width / copy.width, (double)region.height / copy.height);
}

/* Sets where and how the copy reads the frame. `push` must have the copy's size already. */
void vks_aim_at_region(const vks_frame *frame, const vks_frame_layout *layout, vks_rect region,
                       vks_frame_upright_push *push);

/* The bytes of a checked frame's upright copy. */
uint64_t vks_frame_copy_size(const vks_frame *frame);

/* Adds a frame as the recipe's next input, and a pass that converts it if it needs one.
 * With `snapshot` it is always copied, so that no later pass reads the input. A copy that would
 * only be faster is made if it fits `spare_bytes`. */
vks_status vks_add_frame_input(vks_recipe *recipe, const vks_frame *frame, bool snapshot,
                               uint64_t spare_bytes, vks_pixels *pixels, vks_error *error);

#endif
