#include "learn/overrides.h"

#include "base/desc.h"

#include <math.h>

void vks_overrides_defaults(vks_overrides_desc *desc, size_t size) {
    const vks_overrides_desc defaults = {.padding = {-1, -1}, .threshold = NAN};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

/* Training divides by these before a model checks them. */
static vks_status check_side(const char *field, vks_size size, int32_t most, vks_error *error) {
    return vks_size_is_set(size) ? vks_check_size(field, size, 1, most, error) : VKS_OK;
}

vks_status vks_read_overrides(const vks_overrides_desc *given, vks_overrides_desc *overrides,
                              vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_overrides_desc, name);
    vks_overrides_defaults(overrides, sizeof *overrides);
    if (!given)
        return VKS_OK;
    VKS_TRY(vks_read_desc(&type, given, overrides, error));
    VKS_TRY(check_side("window", given->window, VKS_MODEL_MAX_WINDOW_SIDE, error));
    VKS_TRY(check_side("block", given->block, VKS_MODEL_MAX_WINDOW_SIDE, error));
    VKS_TRY(check_side("block_stride", given->block_stride, VKS_MODEL_MAX_WINDOW_SIDE, error));
    VKS_TRY(check_side("cell", given->cell, VKS_MODEL_MAX_CELL_SIDE, error));
    VKS_TRY(vks_check_range("min_height", given->min_height, 0, INT32_MAX, error));
    VKS_TRY(vks_check_range("max_height", given->max_height, 0, INT32_MAX, error));
    VKS_TRY(vks_check_range("gamma", given->gamma, VKS_SWITCH_UNSET, VKS_SWITCH_OFF, error));
    return vks_check_range("signed_gradients", given->signed_gradients, VKS_SWITCH_UNSET,
                           VKS_SWITCH_OFF, error);
}

static void apply_geometry(const vks_overrides_desc *overrides, vks_model_desc *desc) {
    if (vks_size_is_set(overrides->window))
        desc->window = overrides->window;
    if (vks_size_is_set(overrides->block))
        desc->block = overrides->block;
    if (vks_size_is_set(overrides->block_stride))
        desc->block_stride = overrides->block_stride;
    if (vks_size_is_set(overrides->cell))
        desc->cell = overrides->cell;
    if (overrides->bins)
        desc->bins = overrides->bins;
    if (overrides->signed_gradients)
        desc->signed_gradients = overrides->signed_gradients == VKS_SWITCH_ON;
    if (overrides->gamma)
        desc->gamma = overrides->gamma == VKS_SWITCH_ON;
    if (overrides->sigma != 0)
        desc->sigma = overrides->sigma;
    if (overrides->l2hys_threshold != 0)
        desc->l2hys_threshold = overrides->l2hys_threshold;
}

const char *vks_override_of_blocks(const vks_overrides_desc *overrides) {
    const struct {
        const char *field;
        bool set;
    } fields[] = {{"window", vks_size_is_set(overrides->window)},
                  {"block", vks_size_is_set(overrides->block)},
                  {"block_stride", vks_size_is_set(overrides->block_stride)},
                  {"cell", vks_size_is_set(overrides->cell)},
                  {"bins", overrides->bins != 0},
                  {"signed_gradients", overrides->signed_gradients != VKS_SWITCH_UNSET},
                  {"gamma", overrides->gamma != VKS_SWITCH_UNSET},
                  {"sigma", overrides->sigma != 0},
                  {"l2hys_threshold", overrides->l2hys_threshold != 0},
                  {"padding", overrides->padding.width != -1 || overrides->padding.height != -1},
                  {"trim", !vks_rect_is_unset(overrides->trim)}};
    for (size_t i = 0; i < VKS_COUNT(fields); i++)
        if (fields[i].set)
            return fields[i].field;
    return NULL;
}

void vks_apply_overrides(const vks_overrides_desc *overrides, vks_model_desc *desc) {
    apply_geometry(overrides, desc);
    if (overrides->max_levels)
        desc->max_levels = overrides->max_levels;
    if (overrides->padding.width != -1 || overrides->padding.height != -1)
        desc->padding = overrides->padding;
    if (!vks_rect_is_unset(overrides->trim))
        desc->trim = overrides->trim;
    if (overrides->min_height)
        desc->min_height = overrides->min_height;
    if (overrides->max_height)
        desc->max_height = overrides->max_height;
    if (!isnan(overrides->threshold))
        desc->threshold = overrides->threshold;
    if (overrides->scale != 0)
        desc->scale = overrides->scale;
    if (overrides->height_share != 0)
        desc->height_share = overrides->height_share;
    if (overrides->name)
        desc->name = overrides->name;
}
