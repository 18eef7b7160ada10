/* The operator that writes each pixel's votes: one sheet whose blocks are single pixels. */
#include "ops/hog/features.h"

static vks_status describe_gradients(const vks_plan_desc *desc, vks_recipe *recipe,
                                     vks_error *error) {
    vks_search search;
    VKS_TRY(vks_begin_search(desc, recipe, &search, error));
    VKS_TRY(vks_check_one_model(&search, error));
    const vks_size size = vks_level_size(&search, 1), padding = search.layout.padding;
    vks_sheet sheet = {.columns = (uint32_t)(size.width + 2 * padding.width),
                       .rows = (uint32_t)(size.height + 2 * padding.height)};
    const uint64_t bytes = sizeof(vks_hog_gradient) * (uint64_t)sheet.columns * sheet.rows;
    const vks_resource output =
        vks_recipe_output(recipe, "gradients", VKS_CONTENT_HOG_GRADIENTS, bytes, true);
    VKS_TRY(vks_open_frame(&search, false, error));
    sheet.taps = vks_add_level_taps(&search, size);

    const vks_round round = {.bands = &sheet, .band_count = 1};
    const vks_size pixel = {1, 1};
    const vks_pass pass =
        vks_gradient_pass(&search, &round, pixel, pixel, output, (uint32_t)(bytes / 4));
    vks_recipe_pass(recipe, &pass);
    vks_recipe_fill(recipe, search.tables, "tables", search.words.data, 4ULL * search.words.count);
    vks_keep_state(&search);
    if (vks_recipe_memory(recipe) > search.desc->memory_budget)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "memory_budget is %llu bytes; this plan needs %llu",
                        (unsigned long long)search.desc->memory_budget,
                        (unsigned long long)vks_recipe_memory(recipe));
    return VKS_OK;
}

const vks_operator vks_hog_gradients_operator = {"vksight HOG gradients", VKS_HOG_DESC_TYPE,
                                                 describe_gradients};
