/* Lists the pyramid's levels, and each model's grid of windows on them. */
#include "ops/hog/search.h"

#include <math.h>

/* Levels too small for min_height are skipped one by one, to keep OpenCV's scales to the bit. */
enum { MOST_SKIPPED_LEVELS = 1 << 20 };

vks_rect vks_box_in_window(const vks_search *search, uint32_t model) {
    const vks_model_desc *desc = search->models[model];
    return search->desc->trim ? desc->trim
                              : (vks_rect){0, 0, desc->window.width, desc->window.height};
}

vks_size vks_level_size(const vks_search *search, double scale) {
    return (vks_size){(int32_t)rint(search->area.width / scale),
                      (int32_t)rint(search->area.height / scale)};
}

static double box_height(const vks_search *search, uint32_t model, double scale) {
    return rint(vks_box_in_window(search, model).height * scale);
}

/* A model's own range is of trimmed boxes, whether or not the search trims. */
static double object_height(const vks_search *search, uint32_t model, double scale) {
    return rint(search->models[model]->trim.height * scale);
}

/* The share of the frame falls anywhere between two levels, so the nearer one counts. */
static double own_min_height(const vks_search *search, uint32_t model) {
    const vks_model_desc *own = search->models[model];
    const vks_frame *frame = &search->desc->frame;
    const double share = own->height_share * (frame->rotation % 180 ? frame->width : frame->height);
    const double least = share / sqrt(search->desc->scale);
    if (own->min_height == 0 && least <= own->trim.height)
        return 0;
    return fmax(own->min_height, least);
}

static bool is_tall_enough(const vks_search *search, uint32_t model, double scale) {
    const vks_hog_desc *desc = search->desc;
    if (desc->min_height > 0)
        return box_height(search, model, scale) >= desc->min_height;
    const double own = desc->model_range && desc->scale > 1 ? own_min_height(search, model) : 0;
    if (own == 0 || (desc->max_height > 0 && desc->max_height < own))
        return scale >= 1;
    return object_height(search, model, scale) >= own && scale * VKS_HOG_MAX_ENLARGEMENT >= 1;
}

static bool is_short_enough(const vks_search *search, uint32_t model, double scale) {
    const vks_hog_desc *desc = search->desc;
    if (desc->max_height > 0)
        return box_height(search, model, scale) <= desc->max_height;
    const int32_t own =
        desc->model_range && desc->scale > 1 ? search->models[model]->max_height : 0;
    return own == 0 || desc->min_height > own || object_height(search, model, scale) <= own;
}

static bool holds_window(const vks_search *search, uint32_t model, double scale) {
    const vks_size level = vks_level_size(search, scale), window = search->models[model]->window;
    return level.width >= window.width && level.height >= window.height;
}

static uint32_t count_windows(int32_t side, int32_t padding, int32_t window, int32_t stride) {
    const int32_t room = side + 2 * padding - window;
    return room < 0 ? 0 : (uint32_t)(room / stride) + 1;
}

static vks_status add_grid(vks_search *search, uint32_t model, double scale, vks_error *error) {
    vks_hog_layout *layout = &search->layout;
    const vks_size level = vks_level_size(search, scale), window = search->models[model]->window;
    const vks_hog_grid grid = {.scale = scale,
                               .level_size = level,
                               .level = layout->level_count,
                               .model = model,
                               .columns = count_windows(level.width, layout->padding.width,
                                                        window.width, layout->stride.width),
                               .rows = count_windows(level.height, layout->padding.height,
                                                     window.height, layout->stride.height),
                               .first_window = layout->window_count,
                               .box_height = (int32_t)box_height(search, model, scale)};
    const uint64_t windows = (uint64_t)grid.columns * grid.rows;
    if (windows == 0)
        return VKS_OK;
    if (layout->window_count + windows > VKS_HOG_MAX_WINDOWS)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "the search has more than %u windows; raise stride, scale or min_height",
                        VKS_HOG_MAX_WINDOWS);
    layout->window_count += (uint32_t)windows;
    vks_hog_grid *added = vks_array_grow(search->recipe, &search->grids, sizeof grid, 1);
    if (added)
        *added = grid;
    return vks_recipe_check(search->recipe, error);
}

vks_status vks_list_one_level(vks_search *search, vks_error *error) {
    VKS_TRY(add_grid(search, 0, 1, error));
    search->layout.level_count = search->grids.count;
    return VKS_OK;
}

/* As in OpenCV, the unscaled level is taken even if only its padding makes room for a window. */
static bool searches(const vks_search *search, uint32_t model, double scale) {
    return (scale == 1 || holds_window(search, model, scale)) &&
           is_tall_enough(search, model, scale) && is_short_enough(search, model, scale);
}

/* `levels_left` is each model's allowance, or NULL for a level that does not count. */
static vks_status add_level(vks_search *search, double scale, int32_t *levels_left,
                            vks_error *error) {
    const uint32_t grids_before = search->grids.count;
    for (uint32_t model = 0; model < search->model_count; model++) {
        if (!searches(search, model, scale))
            continue;
        if (levels_left && levels_left[model]-- <= 0)
            search->layout.level_cap_reached = true;
        else
            VKS_TRY(add_grid(search, model, scale, error));
    }
    search->layout.level_count += search->grids.count > grids_before;
    return VKS_OK;
}

static bool reaches_min_height(const vks_search *search, double scale) {
    for (uint32_t model = 0; model < search->model_count; model++)
        if (is_tall_enough(search, model, scale))
            return true;
    return false;
}

static vks_status add_enlarged_levels(vks_search *search, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    double scales[VKS_MODEL_MAX_LEVELS];
    uint32_t count = 0;
    for (double scale = 1; reaches_min_height(search, scale / desc->scale);) {
        scale /= desc->scale;
        if (scale * VKS_HOG_MAX_ENLARGEMENT < 1)
            return VKS_INVALID(error,
                               "min_height is %d; that would enlarge the frame more than %d times",
                               desc->min_height, VKS_HOG_MAX_ENLARGEMENT);
        if (count == VKS_MODEL_MAX_LEVELS)
            return VKS_INVALID(error, "min_height is %d; at scale %.9g that takes over %d levels",
                               desc->min_height, desc->scale, VKS_MODEL_MAX_LEVELS);
        scales[count++] = scale;
    }
    while (count > 0)
        VKS_TRY(add_level(search, scales[--count], NULL, error));
    return VKS_OK;
}

/* Whether a model could still search this level or a later one. One level past its allowance shows
 * whether the cap cut anything off. */
static bool any_model_goes_on(const vks_search *search, double scale, const int32_t *levels_left) {
    for (uint32_t model = 0; model < search->model_count; model++)
        if (levels_left[model] >= 0 && holds_window(search, model, scale) &&
            is_short_enough(search, model, scale))
            return true;
    return false;
}

static vks_status check_pyramid(const vks_hog_desc *desc, vks_error *error) {
    if (!(desc->scale >= 1) || !isfinite(desc->scale))
        return VKS_INVALID(error, "scale is %g; it must be finite and at least 1", desc->scale);
    VKS_TRY(vks_check_range("max_levels", desc->max_levels, 1, VKS_MODEL_MAX_LEVELS, error));
    VKS_TRY(vks_check_range("min_height", desc->min_height, 0, INT32_MAX, error));
    if (desc->max_height != 0 && desc->max_height < desc->min_height)
        return VKS_INVALID(error, "max_height is %d; it must be 0, or at least min_height (%d)",
                           desc->max_height, desc->min_height);
    return VKS_OK;
}

vks_status vks_list_pyramid(vks_search *search, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    VKS_TRY(check_pyramid(desc, error));
    if (desc->scale > 1)
        VKS_TRY(add_enlarged_levels(search, error));

    int32_t levels_left[VKS_HOG_MAX_MODELS];
    for (uint32_t model = 0; model < VKS_HOG_MAX_MODELS; model++)
        levels_left[model] = (int32_t)desc->max_levels;
    double scale = 1;
    for (uint32_t level = 0; level < MOST_SKIPPED_LEVELS; level++) {
        VKS_TRY(add_level(search, scale, levels_left, error));
        scale *= desc->scale;
        if (desc->scale == 1 || !any_model_goes_on(search, scale, levels_left))
            return VKS_OK;
    }
    return VKS_INVALID(error, "scale is %.12g; that is too close to 1 to reach a min_height of %d",
                       desc->scale, desc->min_height);
}
