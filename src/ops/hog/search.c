#include "ops/hog/search.h"

#include <math.h>

static bool same_size(vks_size a, vks_size b) {
    return a.width == b.width && a.height == b.height;
}

static const char *first_difference(const vks_model_desc *a, const vks_model_desc *b) {
    const struct {
        const char *field;
        bool same;
    } fields[] = {{"block", same_size(a->block, b->block)},
                  {"block_stride", same_size(a->block_stride, b->block_stride)},
                  {"cell", same_size(a->cell, b->cell)},
                  {"bins", a->bins == b->bins},
                  {"signed_gradients", a->signed_gradients == b->signed_gradients},
                  {"gamma", a->gamma == b->gamma},
                  /* As floats, since files keep these to different numbers of digits. */
                  {"sigma", (float)a->sigma == (float)b->sigma},
                  {"l2hys_threshold", (float)a->l2hys_threshold == (float)b->l2hys_threshold}};
    for (size_t i = 0; i < VKS_COUNT(fields); i++)
        if (!fields[i].same)
            return fields[i].field;
    return NULL;
}

vks_status vks_check_same_blocks(const vks_model_desc *first, const vks_model_desc *other,
                                 vks_error *error) {
    const char *field = first_difference(first, other);
    if (field)
        return VKS_INVALID(error,
                           "the models differ in %s; models that share features may differ only in "
                           "their windows and weights",
                           field);
    return VKS_OK;
}

vks_status vks_check_one_model(const vks_search *search, vks_error *error) {
    if (search->model_count > 1)
        return VKS_INVALID(error,
                           "there are %u models; locations, descriptors and gradients take one",
                           search->model_count);
    return VKS_OK;
}

const vks_model_desc *vks_first_with_blocks(const vks_hog_desc *desc) {
    for (uint32_t i = 0; i < VKS_HOG_MAX_MODELS && desc->models[i]; i++)
        if (!desc->models[i]->desc.fhog)
            return &desc->models[i]->desc;
    return NULL;
}

static vks_status list_models(vks_search *search, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    VKS_REQUIRE(error, desc->models[0]);
    int32_t most_padding = 0;
    for (uint32_t i = 0; i < VKS_HOG_MAX_MODELS && desc->models[i]; i++) {
        const vks_model_desc *model = &desc->models[i]->desc;
        search->all_models++;
        if (model->fhog && desc->base.op != &vks_hog_detect_operator)
            return VKS_INVALID(error, "a dlib model can only detect; descriptors, gradients and "
                                      "dense scores need a model with OpenCV's features");
        if (model->fhog)
            continue;
        if (desc->upsample[i])
            return VKS_INVALID(error,
                               "upsample applies only to dlib models, and models[%u] is none; a "
                               "small min_height enlarges the frame for it",
                               i);
        VKS_TRY(vks_check_same_blocks(vks_first_with_blocks(desc), model, error));
        search->places[search->model_count] = i;
        search->models[search->model_count++] = model;
        if (vks_max_padding(model) > most_padding)
            most_padding = vks_max_padding(model);
    }
    return most_padding ? vks_check_size("padding", desc->padding, 0, most_padding, error) : VKS_OK;
}

static vks_status choose_area(vks_search *search, vks_error *error) {
    vks_size frame;
    VKS_TRY(vks_check_frame(&search->desc->frame, &frame, error));
    const vks_rect roi = search->desc->roi;
    if (vks_rect_is_unset(roi)) {
        search->area = (vks_rect){0, 0, frame.width, frame.height};
        return VKS_OK;
    }
    search->area = roi;
    return vks_check_inside("roi", roi, "frame", frame, error);
}

vks_status vks_begin_search(const vks_plan_desc *desc, vks_recipe *recipe, vks_search *search,
                            vks_error *error) {
    const vks_hog_desc *hog = (const vks_hog_desc *)desc;
    *search = (vks_search){
        .recipe = recipe, .desc = hog, .across = {1, 1}, .down = {1, 1}, .part_count = 1};
    VKS_TRY(choose_area(search, error));
    VKS_TRY(list_models(search, error));
    VKS_TRY(vks_check_range("batch_size", hog->batch_size, 1, VKS_MAX_GROUPS, error));
    recipe->batch_size = hog->batch_size;
    search->layout.padding = hog->padding;
    search->layout.descriptor_length = (uint32_t)vks_model_get_descriptor_length(hog->models[0]);
    return VKS_OK;
}

static int32_t greatest_common_divisor(int32_t a, int32_t b) {
    for (int32_t divisor = b; divisor > 1; divisor--)
        if (a % divisor == 0 && b % divisor == 0)
            return divisor;
    return 1;
}

static vks_lattice fit_axis(int32_t stride, int32_t block_stride, int32_t *padding) {
    const int32_t pitch = greatest_common_divisor(stride, block_stride);
    *padding = (*padding + pitch - 1) / pitch * pitch;
    return (vks_lattice){(uint32_t)(block_stride / pitch), (uint32_t)(stride / pitch)};
}

vks_status vks_choose_stride(vks_search *search, vks_size default_stride, vks_error *error) {
    vks_size stride = search->desc->stride;
    if (stride.width == 0 && stride.height == 0)
        stride = default_stride;
    VKS_TRY(vks_check_size("stride", stride, 1, VKS_FRAME_MAX_SIDE, error));
    const vks_size block_stride = search->models[0]->block_stride;
    search->layout.stride = stride;
    search->across = fit_axis(stride.width, block_stride.width, &search->layout.padding.width);
    search->down = fit_axis(stride.height, block_stride.height, &search->layout.padding.height);
    return VKS_OK;
}

vks_status vks_open_frame(vks_search *search, bool snapshot, vks_error *error) {
    vks_recipe *recipe = search->recipe;
    const vks_frame *frame = &search->desc->frame;
    /* The host's buffer need not allow texel reads, so these come from a copy. */
    search->pixels_as_texels =
        (search->layout.fused || search->all_models > search->model_count) && recipe->limits.cpu &&
        vks_frame_copy_size(frame) * recipe->batch_size <= recipe->limits.binding_bytes;
    VKS_TRY(vks_add_frame_input(recipe, frame, snapshot || search->pixels_as_texels,
                                search->desc->memory_budget / 2, &search->pixels, error));
    if (search->model_count == 0)
        return VKS_OK;
    search->tables = vks_recipe_reserve(search->recipe, VKS_TABLE);
    float gamma[256];
    for (size_t value = 0; value < VKS_COUNT(gamma); value++)
        gamma[value] = search->models[0]->gamma ? sqrtf((float)value) : (float)value;
    vks_array_add_words(search->recipe, &search->words, gamma, sizeof gamma);
    return vks_recipe_check(search->recipe, error);
}

vks_hog_state *vks_keep_state(vks_search *search) {
    const uint32_t own = search->grids.count, count = own + search->dlib_grids.count;
    vks_hog_state *state =
        vks_recipe_keep(search->recipe, sizeof *state + count * sizeof(vks_hog_grid));
    if (!state)
        return NULL;
    for (uint32_t i = 0; i < own; i++) {
        state->grids[i] = ((const vks_hog_grid *)search->grids.data)[i];
        state->grids[i].model = search->places[state->grids[i].model];
    }
    for (uint32_t i = own; i < count; i++)
        state->grids[i] = ((const vks_hog_grid *)search->dlib_grids.data)[i - own];
    state->layout = search->layout;
    state->layout.grids = state->grids;
    state->layout.grid_count = count;
    state->area = search->area;
    state->model_count = search->all_models;
    for (uint32_t model = 0; model < search->model_count; model++) {
        const vks_rect box = vks_box_in_window(search, model);
        state->box_sizes[search->places[model]] = (vks_size){box.width, box.height};
    }
    return state;
}
