#include "hog/scoring.h"

#include "hog/tuning.h"

extern const vks_shader vks_shader_hog_hits, vks_shader_hog_scores;

vks_status vks_check_scoring(vks_search *search, vks_error *error) {
    for (uint32_t model = 0; model < search->model_count; model++)
        if (search->models[model]->weight_count == 0)
            return VKS_INVALID(
                error, "models[%u] has no weights, so it can describe but not detect", model);
    search->layout.fused = vks_is_fused(search->models[0]);
    VKS_TRY(vks_choose_stride(search, search->models[0]->block_stride, error));
    return vks_list_pyramid(search, error);
}

/* Reorders OpenCV's weights to match the feature planes: by plane, then by block. */
static vks_resource add_weights(vks_search *search, uint32_t index) {
    const vks_model_desc *model = search->models[index];
    const size_t length = (size_t)vks_block_length(model), bins = (size_t)model->bins;
    const size_t blocks = vks_model_descriptor_length(search->desc->models[index]) / length;
    const size_t size = blocks * vks_plane_count(search) * 4 * sizeof(float);
    float *planes = vks_recipe_allocate(search->recipe, size);
    for (size_t block = 0; planes && block < blocks; block++) {
        for (size_t i = 0; i < length; i++) {
            const size_t value = i % bins * (length / bins) + i / bins;
            planes[(value / 4 * blocks + block) * 4 + value % 4] =
                model->weights[block * length + i];
        }
    }
    return vks_recipe_table(search->recipe, "weights", planes, size);
}

vks_status vks_begin_scoring(vks_search *search, bool snapshot, vks_scoring *scoring,
                             vks_error *error) {
    VKS_TRY(vks_open_frame(search, snapshot, error));
    vks_add_grid_sheets(search, 0, UINT32_MAX);
    for (uint32_t model = 0; model < search->model_count; model++)
        scoring->weights[model] = add_weights(search, model);
    return vks_recipe_check(search->recipe, error);
}

static float bias_of(const vks_model *model) {
    const size_t length = vks_model_descriptor_length(model);
    return model->desc.weight_count > length ? model->desc.weights[length] : 0;
}

void vks_add_scores(vks_search *search, const vks_schedule *schedule, const vks_round *round,
                    const vks_scoring *scoring) {
    const vks_hog_tuning tuning = vks_tune_hog(search);
    for (uint32_t model = 0; model < search->model_count; model++) {
        const vks_size blocks = vks_blocks_per_window(search->models[model]);
        vks_pass pass = {
            .shader = scoring->dense ? &vks_shader_hog_scores : &vks_shader_hog_hits,
            .constants = {tuning.score_lanes, (uint32_t)blocks.height, tuning.score_run,
                          tuning.score_slices},
            .bindings = {[1] = schedule->work, scoring->weights[model], scoring->target},
            .push = {[2] = schedule->work_size,
                     search->across.step,
                     search->down.step,
                     search->across.phases,
                     (uint32_t)blocks.width,
                     vks_plane_count(search),
                     model,
                     vks_float_bits(bias_of(search->desc->models[model])),
                     scoring->target_words}};
        vks_array directory = {0};
        for (uint32_t i = 0; i < round->sheet_count; i++) {
            const vks_sheet_windows *windows = &round->sheets[i].windows[model];
            if (windows->rows == 0)
                continue;
            const uint32_t block_rows = (windows->rows - 1) * search->down.step + 1;
            const uint32_t runs = windows->columns * vks_divide_up(block_rows, tuning.score_run);
            vks_add_windows_entry(search, &directory, &round->sheets[i], model,
                                  vks_divide_up(runs, tuning.score_lanes / tuning.score_slices));
        }
        vks_end_directory(search, &directory, &pass);
        vks_recipe_pass(search->recipe, &pass);
    }
}
