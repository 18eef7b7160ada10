#include "model/fhog.h"

#include "base/error.h"

vks_status vks_check_fhog_geometry(const vks_model_desc *model, vks_error *error) {
    VKS_TRY(vks_check_size("window", model->window, 1, VKS_MODEL_MAX_WINDOW_SIDE, error));
    /* For cells of one pixel, dlib computes other features. */
    VKS_TRY(vks_check_size("a dlib model's cell", model->cell, 2, VKS_FHOG_MAX_CELL_SIDE, error));
    if (model->cell.width != model->cell.height)
        return VKS_INVALID(error, "cell is %d x %d; a dlib model's must be square",
                           model->cell.width, model->cell.height);
    VKS_TRY(vks_check_range("a dlib model's padding, in cells,", model->fhog->padding, 0,
                            VKS_FHOG_MAX_FILTER_SIDE / 2, error));
    return vks_check_size("a dlib model's filter, in cells,", vks_fhog_filter_size(model), 1,
                          VKS_FHOG_MAX_FILTER_SIDE, error);
}

static const char *setting_of_blocks(const vks_model_desc *model) {
    const vks_rect trim = model->trim;
    const bool whole = trim.x == 0 && trim.y == 0 && trim.width == model->window.width &&
                       trim.height == model->window.height;
    const struct {
        const char *field;
        bool set;
    } fields[] = {{"padding", model->padding.width || model->padding.height},
                  {"trim", !whole && !vks_rect_is_unset(trim)},
                  {"min_height", model->min_height != 0},
                  {"max_height", model->max_height != 0},
                  {"scale", model->scale != 0},
                  {"height_share", model->height_share != 0},
                  {"refiner", model->refiner != NULL}};
    for (size_t i = 0; i < VKS_COUNT(fields); i++)
        if (fields[i].set)
            return fields[i].field;
    return NULL;
}

static vks_status check_settings(const vks_fhog *fhog, vks_error *error) {
    VKS_TRY(vks_check_between("a dlib model's overlap limit", fhog->overlap_limit, 0, 1, error));
    VKS_TRY(vks_check_between("a dlib model's cover limit", fhog->cover_limit, 0, 1, error));
    VKS_TRY(vks_check_size("a dlib model's least level", fhog->min_level, 1, INT32_MAX, error));
    VKS_TRY(vks_check_range("a dlib model's upsampling", fhog->upsample, 0, VKS_FHOG_MAX_UPSAMPLE,
                            error));
    for (size_t i = 0; i < VKS_COUNT(fhog->reserved); i++)
        VKS_TRY(vks_check_range("fhog.reserved", fhog->reserved[i], 0, 0, error));
    return vks_check_range("the number of filters", fhog->filter_count, 1, VKS_FHOG_MAX_FILTERS,
                           error);
}

vks_status vks_check_fhog(const vks_model_desc *model, vks_error *error) {
    VKS_TRY(vks_check_fhog_geometry(model, error));
    VKS_TRY(check_settings(model->fhog, error));
    const char *field = setting_of_blocks(model);
    if (field)
        return VKS_INVALID(error, "%s is set, but does not apply to a dlib model", field);
    const size_t length = vks_fhog_filter_length(model);
    const size_t count = model->fhog->filter_count * (length + 1);
    if (model->weight_count != count)
        return VKS_INVALID(error,
                           "there are %zu weights; this dlib model needs %zu: %zu and a bias for "
                           "each filter",
                           model->weight_count, count, length);
    return vks_check_range("a dlib model's number of weights", (long long)count, 1,
                           VKS_FHOG_MAX_WEIGHTS, error);
}

void vks_resolve_fhog(vks_model_desc *model) {
    model->block = model->block_stride = model->cell;
    model->bins = 0;
    model->signed_gradients = model->gamma = false;
    model->sigma = model->l2hys_threshold = 0;
}
