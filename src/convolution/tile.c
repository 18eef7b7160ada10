#include "convolution/tile.h"

#include <math.h>

enum { LEAST_HALO = 8, LOW_PIECE = 7, HIGH_PIECE = 15 };

/* Sizes are rounded up to a few classes, so that few pipelines serve all kernels. */
bool vks_shape_tile(vks_pass *pass, uint32_t columns, uint32_t rows, uint32_t tap_step) {
    const uint32_t reach = (columns - 1) * tap_step;
    uint32_t halo = reach ? LEAST_HALO : 0;
    while (halo < vks_min(reach, VKS_TILE_MOST_HALO))
        halo *= 2;
    /* 16 KiB do not hold a high piece with the widest halo. */
    const uint32_t highest = halo == VKS_TILE_MOST_HALO ? LOW_PIECE : HIGH_PIECE;
    const uint32_t tap_rows = rows <= LOW_PIECE ? rows | 1 : highest;
    pass->constants[VKS_TILE_HALO] = halo;
    pass->constants[VKS_TILE_TAP_ROWS] = tap_rows;
    pass->constants[VKS_TILE_WHOLE] = rows == tap_rows && rows <= LOW_PIECE;
    pass->constants[VKS_TILE_PLANES] = 1;
    return reach <= halo && rows <= tap_rows;
}

vks_status vks_check_weights(const char *field, const float *weights, uint32_t count,
                             vks_error *error) {
    if (!weights)
        return VKS_INVALID(error, "%s is NULL", field);
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(weights[i]))
            return VKS_INVALID(error, "%s[%u] is %g; it must be finite", field, i, weights[i]);
    return VKS_OK;
}

/* As per-frame values, which make a uniform buffer: all lanes read the same weight. */
float *vks_recipe_weights(vks_recipe *recipe, vks_resource *resource) {
    const size_t size = VKS_CONVOLVE_MAX_WEIGHTS * sizeof(float);
    float *weights = vks_recipe_allocate(recipe, size);
    *resource = vks_recipe_values(recipe, weights, size);
    return weights;
}
