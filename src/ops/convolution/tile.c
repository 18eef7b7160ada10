#include "ops/convolution/tile.h"

#include <math.h>

enum {
    LEAST_HALO = 4,
    /* The heights in which a large kernel is applied. Higher pieces need fewer loads, but more
     * registers and shared memory. */
    LOW_PIECE = 7,
    HIGH_PIECE = 15,
    MOST_PLANES = 3,    /* Each plane of an unrolled kernel takes its own registers for the sums. */
    MOST_UNROLLED = 81, /* Taps. More would take long to compile. */
    /* The most tiles that a workgroup makes in a row. More hide the loads better, but make fewer
     * workgroups, so it makes several only once there are enough of those to fill the device. */
    ROW_MARCH = 4,
    PLANE_MARCH = 16,
    ENOUGH_GROUPS = 1024,
    ENOUGH_CPU_GROUPS = 4
};

/* Sizes are rounded up to a few classes, so that few pipelines serve all kernels. */
void vks_shape_tile(vks_tile_constants *shape, uint32_t columns, uint32_t rows, uint32_t tap_step) {
    const uint32_t reach = (columns - 1) * tap_step;
    uint32_t halo = reach ? LEAST_HALO : 0;
    while (halo < vks_min(reach, VKS_TILE_MOST_HALO))
        halo *= 2;
    shape->halo = halo;
    shape->tap_rows = rows == 1 ? 1 : rows <= LOW_PIECE ? LOW_PIECE : HIGH_PIECE;
    shape->planes = 1;
}

bool vks_shape_small_tile(vks_tile_constants *shape, const uint32_t taps[3], uint32_t tap_step,
                          bool separable) {
    if ((taps[0] - 1) * tap_step > VKS_TILE_MOST_HALO || taps[1] > HIGH_PIECE ||
        taps[2] > MOST_PLANES || (!separable && taps[0] * taps[1] * taps[2] > MOST_UNROLLED))
        return false;
    vks_shape_tile(shape, taps[0], taps[1], tap_step);
    shape->tap_columns = taps[0];
    shape->tap_rows = taps[1];
    shape->planes = taps[2];
    shape->separable = separable;
    return true;
}

/* A workgroup loads its next tile while it sums one. A large kernel does that between its pieces,
 * and needs no march. A march through planes is longer, as its first planes give no results. */
uint32_t vks_choose_march(const vks_recipe *recipe, const vks_tile_constants *shape,
                          uint32_t tiles) {
    const uint32_t planes = shape->planes;
    const uint32_t wanted = tiles / (recipe->limits.cpu ? ENOUGH_CPU_GROUPS : ENOUGH_GROUPS);
    if (!shape->tap_columns)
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

/* The weights are per-frame values, since a uniform buffer is fast when all lanes read the same. */
float *vks_recipe_weights(vks_recipe *recipe, vks_resource *resource) {
    vks_tile_values *values = vks_recipe_allocate(recipe, sizeof *values);
    *resource = vks_recipe_values(recipe, values, sizeof *values);
    return values ? values->weights : NULL;
}
