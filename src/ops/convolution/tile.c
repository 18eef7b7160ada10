#include "ops/convolution/tile.h"

#include <math.h>

enum {
    LEAST_HALO = 4,
    LOW_PIECE = 7,
    HIGH_PIECE = 15,
    MOST_PLANES = 3,
    MOST_UNROLLED = 81, /* Taps. More would take long to compile. */
    ROW_MARCH = 4,
    PLANE_MARCH = 16,
    ENOUGH_GROUPS = 1024,
    ENOUGH_CPU_GROUPS = 4
};

/* Few classes, so that few pipelines serve all kernels. */
void vks_shape_tile(vks_pass *pass, uint32_t columns, uint32_t rows, uint32_t tap_step) {
    const uint32_t reach = (columns - 1) * tap_step;
    uint32_t halo = reach ? LEAST_HALO : 0;
    while (halo < vks_min(reach, VKS_TILE_MOST_HALO))
        halo *= 2;
    pass->constants.by_id[VKS_TILE_HALO] = halo;
    pass->constants.by_id[VKS_TILE_TAP_ROWS] = rows == 1           ? 1
                                               : rows <= LOW_PIECE ? LOW_PIECE
                                                                   : HIGH_PIECE;
    pass->constants.by_id[VKS_TILE_PLANES] = 1;
}

bool vks_shape_small_tile(vks_pass *pass, const uint32_t taps[3], uint32_t tap_step,
                          bool separable) {
    if ((taps[0] - 1) * tap_step > VKS_TILE_MOST_HALO || taps[1] > HIGH_PIECE ||
        taps[2] > MOST_PLANES || (!separable && taps[0] * taps[1] * taps[2] > MOST_UNROLLED))
        return false;
    vks_shape_tile(pass, taps[0], taps[1], tap_step);
    pass->constants.by_id[VKS_TILE_TAP_COLUMNS] = taps[0];
    pass->constants.by_id[VKS_TILE_TAP_ROWS] = taps[1];
    pass->constants.by_id[VKS_TILE_PLANES] = taps[2];
    pass->constants.by_id[VKS_TILE_SEPARABLE] = separable;
    return true;
}

/* Marching hides the time that loads take, which the pieces of a large kernel do by themselves. The
 * first planes of a march give no results, so it is longer than one along the rows. */
uint32_t vks_choose_march(const vks_recipe *recipe, const vks_pass *pass, uint32_t tiles) {
    const uint32_t planes = pass->constants.by_id[VKS_TILE_PLANES];
    const uint32_t wanted = tiles / (recipe->limits.cpu ? ENOUGH_CPU_GROUPS : ENOUGH_GROUPS);
    if (!pass->constants.by_id[VKS_TILE_TAP_COLUMNS])
        return 1;
    return vks_min(vks_max(wanted, planes), planes > 1 ? PLANE_MARCH : ROW_MARCH);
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
