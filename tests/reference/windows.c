/* Window grids, descriptors, the pyramid and scores. */
#include "reference/blocks.h"
#include "support/check.h"

#include <stdlib.h>

static int32_t round_padding(int32_t padding, int32_t stride, int32_t block_stride) {
    int32_t pitch = stride;
    while (stride % pitch || block_stride % pitch)
        pitch--;
    return (padding + pitch - 1) / pitch * pitch;
}

static ref_search start_search(const vks_hog_desc *desc, vks_size default_stride) {
    const vks_size step = vks_model_get_desc(desc->models[0])->block_stride;
    const vks_size stride = desc->stride.width ? desc->stride : default_stride;
    return (ref_search){
        .stride = stride,
        .padding = {round_padding(desc->padding.width, stride.width, step.width),
                    round_padding(desc->padding.height, stride.height, step.height)}};
}

static uint32_t count_windows(int32_t length, int32_t padding, int32_t window, int32_t stride) {
    const int32_t room = length + 2 * padding - window;
    return room < 0 ? 0 : (uint32_t)(room / stride + 1);
}

static vks_hog_grid make_grid(const ref_search *search, const test_image *image, vks_size window,
                              double scale) {
    const vks_size size = ref_level_size(image, scale);
    const vks_size padding = search->padding, stride = search->stride;
    return (vks_hog_grid){
        .scale = scale,
        .level_size = size,
        .columns = count_windows(size.width, padding.width, window.width, stride.width),
        .rows = count_windows(size.height, padding.height, window.height, stride.height)};
}

/* In the padded level. */
static vks_rect window_corner(const ref_search *search, const vks_hog_grid *grid, uint32_t window) {
    return (vks_rect){.x = (int32_t)(window % grid->columns) * search->stride.width,
                      .y = (int32_t)(window / grid->columns) * search->stride.height};
}

static void describe_location(const vks_hog_desc *desc, const test_image *image,
                              vks_hog_location location, float *descriptor) {
    const vks_model_desc *model = vks_model_get_desc(desc->models[0]);
    test_image level =
        ref_resize(image, ref_level_size(image, location.scale > 0 ? location.scale : 1));
    if (location.mirror) {
        const test_image mirrored = image_mirror(&level);
        image_free(&level);
        level = mirrored;
        location.x = level.width - model->window.width - location.x;
    }
    ref_features features = ref_features_create(model, &level, desc->padding);
    ref_features_window(&features, location.x + desc->padding.width,
                        location.y + desc->padding.height, desc->blocks_by_row, descriptor);
    ref_features_free(&features);
    image_free(&level);
}

static ref_floats describe_grid(const vks_hog_desc *desc, const test_image *image) {
    const vks_model_desc *model = vks_model_get_desc(desc->models[0]);
    const ref_search search = start_search(desc, model->cell);
    const vks_hog_grid grid = make_grid(&search, image, model->window, 1);
    const uint32_t rows = desc->row_count ? desc->row_count : grid.rows - desc->first_row;
    ref_features features = ref_features_create(model, image, search.padding);
    const size_t count = (size_t)rows * grid.columns * features.descriptor_length;
    float *values = allocate(count, sizeof *values);
    for (uint32_t i = 0; i < rows * grid.columns; i++) {
        const vks_rect corner = window_corner(&search, &grid, desc->first_row * grid.columns + i);
        ref_features_window(&features, corner.x, corner.y, desc->blocks_by_row,
                            values + i * features.descriptor_length);
    }
    ref_features_free(&features);
    return (ref_floats){values, count};
}

ref_floats ref_describe(const vks_hog_desc *desc, const test_image *image) {
    if (!desc->locations)
        return describe_grid(desc, image);
    const size_t length = vks_model_get_descriptor_length(desc->models[0]);
    float *values = allocate(desc->location_count * length, sizeof *values);
    for (uint32_t i = 0; i < desc->location_count; i++)
        describe_location(desc, image, desc->locations[i], values + i * length);
    return (ref_floats){values, desc->location_count * length};
}

static vks_rect object_in_window(const vks_hog_desc *desc, uint32_t index) {
    const vks_model_desc *model = vks_model_get_desc(desc->models[index]);
    return desc->trim ? model->trim : (vks_rect){0, 0, model->window.width, model->window.height};
}

/* Returns whether the level is searched. */
static bool add_grid(ref_search *search, const vks_hog_desc *desc, const test_image *image,
                     uint32_t model, double scale) {
    const vks_size window = vks_model_get_desc(desc->models[model])->window;
    vks_hog_grid grid = make_grid(search, image, window, scale);
    grid.model = model;
    grid.box_height = ref_round(object_in_window(desc, model).height * scale);
    /* Only the picture itself may need its padding to hold a window. */
    const bool fits = scale == 1 ? grid.columns && grid.rows
                                 : grid.level_size.width >= window.width &&
                                       grid.level_size.height >= window.height;
    if (!fits || grid.box_height < desc->min_height ||
        (desc->max_height && grid.box_height > desc->max_height))
        return false;
    search->grids[search->grid_count++] = grid;
    return true;
}

static void add_pyramid(ref_search *search, const vks_hog_desc *desc, const test_image *image,
                        uint32_t model) {
    int32_t searched = add_grid(search, desc, image, model, 1);
    if (desc->scale == 1)
        return;
    double scale = desc->scale;
    while (searched < (int32_t)desc->max_levels && scale < 2 * image->height) {
        searched += add_grid(search, desc, image, model, scale);
        scale *= desc->scale;
    }
    scale = 1 / desc->scale;
    while (desc->min_height &&
           ref_round(object_in_window(desc, model).height * scale) >= desc->min_height) {
        add_grid(search, desc, image, model, scale);
        scale /= desc->scale;
    }
}

static int compare_grids(const void *left, const void *right) {
    const vks_hog_grid *a = left, *b = right;
    if (a->scale != b->scale)
        return a->scale < b->scale ? -1 : 1;
    return (int)a->model - (int)b->model;
}

static void score_grid(const vks_hog_desc *desc, const ref_search *search, const vks_hog_grid *grid,
                       const test_image *image) {
    const vks_model_desc *model = vks_model_get_desc(desc->models[grid->model]);
    test_image level = ref_resize(image, grid->level_size);
    ref_features features = ref_features_create(model, &level, search->padding);
    const size_t length = features.descriptor_length;
    float *descriptor = allocate(length, sizeof *descriptor);
    for (uint32_t window = 0; window < grid->columns * grid->rows; window++) {
        const vks_rect corner = window_corner(search, grid, window);
        ref_features_window(&features, corner.x, corner.y, false, descriptor);
        double score = model->weight_count > length ? model->weights[length] : 0;
        for (size_t i = 0; i < length; i++)
            score += (double)model->weights[i] * descriptor[i];
        search->scores.values[grid->first_window + window] = (float)score;
    }
    free(descriptor);
    ref_features_free(&features);
    image_free(&level);
}

ref_search ref_score(const vks_hog_desc *desc, const test_image *image) {
    ref_search search = start_search(desc, vks_model_get_desc(desc->models[0])->block_stride);
    search.grids =
        allocate((size_t)2 * VKS_MODEL_MAX_LEVELS * VKS_HOG_MAX_MODELS, sizeof *search.grids);
    for (uint32_t model = 0; model < VKS_HOG_MAX_MODELS && desc->models[model]; model++)
        add_pyramid(&search, desc, image, model);
    qsort(search.grids, search.grid_count, sizeof *search.grids, compare_grids);
    for (uint32_t i = 0; i < search.grid_count; i++) {
        vks_hog_grid *grid = &search.grids[i];
        search.level_count += i == 0 || grid->scale != grid[-1].scale;
        grid->level = search.level_count - 1;
        grid->first_window = (uint32_t)search.scores.count;
        search.scores.count += (size_t)grid->columns * grid->rows;
    }
    search.scores.values = allocate(search.scores.count, sizeof(float));
    for (uint32_t i = 0; i < search.grid_count; i++)
        score_grid(desc, &search, &search.grids[i], image);
    return search;
}

void ref_search_free(ref_search *search) {
    free(search->grids);
    free(search->scores.values);
}

vks_rect ref_window_box(const vks_hog_desc *desc, const ref_search *search,
                        const vks_hog_grid *grid, uint32_t window) {
    const vks_rect corner = window_corner(search, grid, window);
    const vks_rect object = object_in_window(desc, grid->model);
    return (vks_rect){ref_round((corner.x - search->padding.width + object.x) * grid->scale),
                      ref_round((corner.y - search->padding.height + object.y) * grid->scale),
                      ref_round(object.width * grid->scale),
                      ref_round(object.height * grid->scale)};
}
