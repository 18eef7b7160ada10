/* The host's side of shaders/ops/convolution/tile.glsl. */
#ifndef VKS_CONVOLUTION_TILE_H
#define VKS_CONVOLUTION_TILE_H

#include "gpu/recipe.h"

#include <vksight/convolution.h>

enum { VKS_TILE_COLUMNS = 64, VKS_TILE_MOST_HALO = 32 };

/* The places of the specialization constants. */
enum {
    VKS_TILE_HALO,
    VKS_TILE_TAP_ROWS,
    VKS_TILE_TAP_COLUMNS,
    VKS_TILE_PLANES,
    VKS_TILE_SEPARABLE,
    VKS_TILE_RUN,
    VKS_TILE_CONSTANT_COUNT
};

/* The results that a lane sums, for VKS_TILE_RUN. A tile is two runs high. */
static inline uint32_t vks_tile_run(const vks_recipe *recipe) {
    return recipe->limits.few_registers ? 4 : 12;
}

/* Sets the other constants for any kernel whose columns lie `tap_step` elements apart. */
void vks_shape_tile(vks_pass *pass, uint32_t columns, uint32_t rows, uint32_t tap_step);

/* Sets them for exactly this kernel instead, and returns true, if it is small enough. */
bool vks_shape_small_tile(vks_pass *pass, const uint32_t taps[3], uint32_t tap_step,
                          bool separable);

/* How many of a shaped pass's `tiles` each workgroup makes. */
uint32_t vks_choose_march(const vks_recipe *recipe, const vks_pass *pass, uint32_t tiles);

vks_status vks_check_weights(const char *field, const float *weights, uint32_t count,
                             vks_error *error);

/* Makes the plan's weights, for the caller to fill in. NULL if memory has run out. */
float *vks_recipe_weights(vks_recipe *recipe, vks_resource *resource);

#endif
