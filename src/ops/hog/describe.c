/* The operator that writes descriptors. */
#include "ops/hog/features.h"

extern const vks_shader vks_shader_hog_descriptors;

static vks_directory list_windows(vks_search *search, const vks_round *round) {
    vks_array entries = {0};
    for (uint32_t i = 0; i < round->band_count; i++) {
        const vks_sheet_windows *windows = round->bands[i].windows;
        vks_add_windows_entry(search, &entries, &round->bands[i], 0,
                              (uint64_t)windows->columns * windows->rows);
    }
    return vks_end_directory(search, &entries);
}

static void add_descriptors(vks_search *search, const vks_schedule *schedule,
                            const vks_round *round, vks_resource output) {
    const vks_model_desc *model = search->models[0];
    const vks_size blocks = vks_blocks_per_window(model);
    const vks_directory directory = list_windows(search, round);
    const vks_hog_descriptors_push push = {.groups = directory.groups,
                                           .directory = directory.first_word,
                                           .work_size = schedule->work_size,
                                           .step_x = search->across.step,
                                           .step_y = search->down.step,
                                           .id_step = search->across.phases,
                                           .window_columns = (uint32_t)blocks.width,
                                           .window_rows = (uint32_t)blocks.height,
                                           .cells = (uint32_t)vks_block_length(model) / model->bins,
                                           .bins = model->bins,
                                           .blocks_by_row = search->desc->blocks_by_row,
                                           .output_words = search->layout.window_count *
                                                           search->layout.descriptor_length};
    const vks_pass pass = {.shader = &vks_shader_hog_descriptors,
                           .bindings = {search->tables, schedule->work, output},
                           .push = VKS_PUSH_FROM(push),
                           .groups = directory.groups};
    vks_recipe_pass(search->recipe, &pass);
}

static void write_passes(vks_search *search, const vks_schedule *schedule, void *user) {
    const vks_resource *output = user;
    for (uint32_t i = 0; i < schedule->round_count; i++) {
        vks_add_features(search, schedule, &schedule->rounds[i]);
        add_descriptors(search, schedule, &schedule->rounds[i], *output);
    }
}

/* Narrows the layout's window_count to the rows that were asked for, and gives their end. */
static vks_status choose_rows(vks_search *search, uint32_t *end_row, vks_error *error) {
    const vks_hog_desc *desc = search->desc;
    VKS_TRY(vks_choose_stride(search, search->models[0]->cell, error));
    VKS_TRY(vks_list_one_level(search, error));
    const vks_hog_grid grid =
        search->grids.count ? *(const vks_hog_grid *)search->grids.data : (vks_hog_grid){0};
    VKS_TRY(vks_check_range("first_row", desc->first_row, 0, vks_max(grid.rows, 1) - 1, error));
    const uint32_t rest = grid.rows - desc->first_row;
    const uint32_t rows = desc->row_count ? vks_min(desc->row_count, rest) : rest;
    search->layout.window_count = rows * grid.columns;
    *end_row = desc->first_row + rows;
    return VKS_OK;
}

static vks_status describe_descriptors(const vks_plan_desc *base, vks_recipe *recipe,
                                       vks_error *error) {
    vks_search search;
    VKS_TRY(vks_begin_search(base, recipe, &search, error));
    VKS_TRY(vks_check_one_model(&search, error));
    const vks_hog_desc *desc = search.desc;
    search.layout.fused = vks_is_fused(search.models[0]);
    uint32_t end_row = 0;
    VKS_TRY(desc->locations || desc->location_count ? vks_count_locations(&search, error)
                                                    : choose_rows(&search, &end_row, error));
    vks_resource output = vks_recipe_output(
        recipe, "descriptors", VKS_CONTENT_FLOATS,
        4ULL * search.layout.window_count * search.layout.descriptor_length, true);
    VKS_TRY(vks_open_frame(&search, false, error));
    if (desc->locations)
        VKS_TRY(vks_add_location_sheets(&search, error));
    else
        vks_add_grid_sheets(&search, desc->first_row, end_row);
    vks_keep_state(&search);
    return vks_write_rounds(&search, write_passes, &output, error);
}

const vks_operator vks_hog_describe_operator = {"vksight HOG describe", VKS_HOG_DESC_TYPE,
                                                describe_descriptors};
