/* The host's side of shaders/ops/convolution/tile.glsl. */
#ifndef VKS_CONVOLUTION_TILE_H
#define VKS_CONVOLUTION_TILE_H

#include "gpu/recipe.h"
#include "ops/convolution/interface.h"

enum { VKS_TILE_COLUMNS = 64, VKS_TILE_MOST_HALO = 32 };

/* The results of a column that one lane sums. A tile is twice as high. More of them use each loaded
 * value for more sums, but take more registers. */
static inline uint32_t vks_tile_lane_rows(const vks_recipe *recipe) {
    return recipe->limits.few_registers ? 4 : recipe->limits.registers <= 128 ? 8 : 12;
}

/* The work of a pass whose tiles hold this many results. */
static inline uint64_t vks_tile_work(uint64_t results, uint32_t weights) {
    return results * (2 * weights + 32);
}

/* Sets the shape that serves any kernel whose columns lie `tap_step` elements apart. */
void vks_shape_tile(vks_tile_constants *shape, uint32_t columns, uint32_t rows, uint32_t tap_step);

/* If the kernel is small enough to be unrolled, sets the shape for exactly it and returns true. */
bool vks_shape_small_tile(vks_tile_constants *shape, const uint32_t taps[3], uint32_t tap_step,
                          bool separable);

/* How many of a pass's `tiles` each workgroup makes. */
uint32_t vks_choose_march(const vks_recipe *recipe, const vks_tile_constants *shape,
                          uint32_t tiles);

vks_status vks_check_weights(const char *field, const float *weights, uint32_t count,
                             vks_error *error);

/* Makes the plan's weights, for the caller to fill in. NULL if memory has run out. */
float *vks_recipe_weights(vks_recipe *recipe, vks_resource *resource);

#endif
