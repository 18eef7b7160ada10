#include "ops/hog/dlib.h"

/* What the grouping passes take for each hit that is kept. */
enum { BYTES_PER_HIT = 8 + sizeof(vks_box_candidate) };

/* With other models in the plan, these are for those. */
static const char *setting_of_blocks(const vks_hog_desc *desc) {
    if (desc->padding.width || desc->padding.height)
        return "padding";
    if (desc->stride.width || desc->stride.height)
        return "stride";
    return desc->scale != VKS_DEFAULT_SCALE ? "scale" : NULL;
}

static vks_status check_settings(const vks_search *search, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    const char *field = search->model_count ? NULL : setting_of_blocks(desc);
    if (field)
        return VKS_INVALID(error, "%s does not apply to a dlib model, which searches as dlib does",
                           field);
    if (desc->grouping == VKS_GROUP_OPENCV && desc->group_threshold > 0)
        return VKS_INVALID(error, "OpenCV's grouping does not apply to a dlib model, which has its "
                                  "own suppression; use the default grouping");
    return VKS_OK;
}

static vks_status add_grids(vks_search *search, vks_fhog_search *fhog, vks_error *error) {
    vks_hog_layout *layout = &search->layout;
    const uint32_t filters = fhog->model->fhog->filter_count;
    for (vks_fhog_level *level = fhog->levels; level < fhog->levels + fhog->level_count; level++) {
        const uint32_t windows = level->columns * level->rows;
        if (windows == 0)
            continue;
        if (layout->window_count + (uint64_t)windows * filters > VKS_HOG_MAX_WINDOWS)
            return VKS_FAIL(error, VKS_UNSUPPORTED,
                            "the search has more than %u windows; raise min_height",
                            VKS_HOG_MAX_WINDOWS);
        level->first_id = layout->window_count;
        vks_hog_grid *grids =
            vks_array_grow(search->recipe, &search->dlib_grids, sizeof *grids, filters);
        for (uint32_t filter = 0; grids && filter < filters; filter++)
            grids[filter] = (vks_hog_grid){.scale = level->scale,
                                           .level_size = level->size,
                                           .level = layout->level_count,
                                           .model = fhog->model_index,
                                           .columns = level->columns,
                                           .rows = level->rows,
                                           .first_window = level->first_id + filter * windows,
                                           .box_height = level->box_height};
        level->number = layout->level_count++;
        layout->window_count += windows * filters;
    }
    layout->level_cap_reached |= fhog->level_cap_reached;
    return vks_recipe_check(search->recipe, error);
}

vks_status vks_list_dlib_models(vks_search *search, vks_dlib_models *models, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    *models = (vks_dlib_models){.count = search->all_models - search->model_count};
    if (models->count == 0)
        return VKS_OK;
    VKS_TRY(check_settings(search, error));
    vks_fhog_search *next = models->searches =
        vks_recipe_allocate(search->recipe, models->count * sizeof *next);
    if (!next)
        return vks_recipe_check(search->recipe, error);
    const uint32_t windows_before = search->layout.window_count;
    for (uint32_t i = 0; i < search->all_models; i++) {
        if (!desc->models[i]->desc.fhog)
            continue;
        *next = (vks_fhog_search){.recipe = search->recipe,
                                  .model = &desc->models[i]->desc,
                                  .model_index = i,
                                  .area = search->area,
                                  .upsample = desc->upsample[i],
                                  .max_levels = desc->max_levels,
                                  .min_height = desc->min_height,
                                  .max_height = desc->max_height};
        VKS_TRY(vks_list_fhog_levels(next, error));
        VKS_TRY(add_grids(search, next++, error));
    }
    models->window_count = search->layout.window_count - windows_before;
    return VKS_OK;
}

/* Each dlib model gets an equal share, and so do all the other models together. */
static uint64_t share_of_memory(const vks_search *search, const vks_dlib_models *models,
                                const vks_hit_list *hits) {
    const uint64_t taken = vks_recipe_memory(search->recipe) +
                           (uint64_t)BYTES_PER_HIT * hits->capacity * search->recipe->batch_size;
    const uint64_t budget = search->desc->memory_budget;
    return (budget - vks_min64(taken, budget)) / (models->count + (search->model_count > 0));
}

vks_status vks_prepare_dlib_models(const vks_search *search, vks_dlib_models *models,
                                   const vks_hit_list *hits, vks_grouping_desc *grouping,
                                   vks_error *error) {
    for (uint32_t i = 0; i < models->count; i++) {
        vks_fhog_search *fhog = &models->searches[i];
        VKS_TRY(vks_prepare_fhog(fhog, &search->pixels, search->pixels_as_texels,
                                 search->desc->part_count, share_of_memory(search, models, hits),
                                 error));
        models->most_windows = vks_max(models->most_windows, fhog->most_windows);
        grouping->dlib_rules[fhog->model_index] =
            (vks_dlib_rules){.apply = true,
                             .overlap_limit = fhog->model->fhog->overlap_limit,
                             .cover_limit = fhog->model->fhog->cover_limit,
                             .upsample = fhog->upsample};
    }
    return VKS_OK;
}
