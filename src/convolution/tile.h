/* The host's side of shaders/convolution/tile.glsl. */
#ifndef VKS_CONVOLUTION_TILE_H
#define VKS_CONVOLUTION_TILE_H

#include "gpu/recipe.h"

#include <vksight/convolution.h>

enum { VKS_TILE_COLUMNS = 64, VKS_TILE_ROWS = 32, VKS_TILE_MOST_HALO = 32 };

/* The places of the specialization constants. */
enum {
    VKS_TILE_HALO,
    VKS_TILE_TAP_ROWS,
    VKS_TILE_WHOLE,
    VKS_TILE_PLANES,
    VKS_TILE_SEPARABLE,
    VKS_TILE_CONSTANT_COUNT
};

/* Sets the constants for a dense kernel whose columns lie `tap_step` elements apart. Returns
 * whether it is a single piece. */
bool vks_shape_tile(vks_pass *pass, uint32_t columns, uint32_t rows, uint32_t tap_step);

vks_status vks_check_weights(const char *field, const float *weights, uint32_t count,
                             vks_error *error);

/* Makes the plan's weights, for the caller to fill in. NULL if memory has run out. */
float *vks_recipe_weights(vks_recipe *recipe, vks_resource *resource);

#endif
