#include "ops/hog/scoring.h"

#include "ops/hog/tuning.h"

extern const vks_shader vks_shader_hog_hits, vks_shader_hog_scores, vks_shader_hog_hits_direct,
    vks_shader_hog_scores_direct, vks_shader_hog_hits_cpu, vks_shader_hog_scores_cpu,
    vks_shader_hog_screen, vks_shader_hog_hits_screened;

/* Fewer would score a small frame's suspects one after another on a large GPU. */
enum { SUSPECT_GROUPS = 512 };

vks_status vks_require_weights(const vks_search *search, vks_error *error) {
    for (uint32_t model = 0; model < search->model_count; model++)
        if (search->models[model]->weight_count == 0)
            return VKS_INVALID(error,
                               "models[%u] has no weights, so it can describe but not detect",
                               search->places[model]);
    return VKS_OK;
}

vks_status vks_check_scoring(vks_search *search, vks_error *error) {
    VKS_TRY(vks_require_weights(search, error));
    if (search->model_count > 0) {
        search->layout.fused = vks_is_fused(search->models[0]);
        VKS_TRY(vks_choose_stride(search, search->models[0]->block_stride, error));
    }
    return vks_list_pyramid(search, error);
}

/* Reorders OpenCV's weights to match the feature planes: by plane, then by block. */
static void add_weights(vks_search *search, uint32_t index, vks_scoring *scoring) {
    const vks_model_desc *model = search->models[index];
    const size_t length = (size_t)vks_block_length(model), bins = (size_t)model->bins;
    const size_t blocks =
        vks_model_get_descriptor_length(search->desc->models[search->places[index]]) / length;
    const size_t size = blocks * vks_plane_count(search) * 4 * sizeof(float);
    float *planes = vks_recipe_allocate(search->recipe, size);
    for (size_t block = 0; planes && block < blocks; block++) {
        for (size_t i = 0; i < length; i++) {
            const size_t value = i % bins * (length / bins) + i / bins;
            planes[(value / 4 * blocks + block) * 4 + value % 4] =
                model->weights[block * length + i];
        }
    }
    scoring->weights[index] = vks_recipe_table(search->recipe, "weights", planes, size);
    if (planes && !scoring->dense)
        scoring->screens[index] = vks_make_screen(search, model, planes);
}

vks_status vks_begin_scoring(vks_search *search, bool snapshot, vks_scoring *scoring,
                             vks_error *error) {
    VKS_TRY(vks_open_frame(search, snapshot, error));
    vks_add_grid_sheets(search, 0, UINT32_MAX);
    for (uint32_t model = 0; model < search->model_count; model++)
        add_weights(search, model, scoring);
    return vks_recipe_check(search->recipe, error);
}

static float bias_of(const vks_model *model) {
    const size_t length = vks_model_get_descriptor_length(model);
    return model->desc.weight_count > length ? model->desc.weights[length] : 0;
}

static const vks_shader *score_shader(const vks_search *search, bool tiled, bool dense) {
    if (tiled)
        return dense ? &vks_shader_hog_scores : &vks_shader_hog_hits;
    if (search->recipe->limits.cpu)
        return dense ? &vks_shader_hog_scores_cpu : &vks_shader_hog_hits_cpu;
    return dense ? &vks_shader_hog_scores_direct : &vks_shader_hog_hits_direct;
}

static vks_directory list_runs(vks_search *search, const vks_round *round, uint32_t model,
                               const vks_score_tuning *tuning) {
    vks_array entries = {0};
    /* In reverse, because the features written last are the likeliest to be in the cache. */
    for (uint32_t i = round->band_count; i-- > 0;) {
        const vks_sheet *band = &round->bands[i];
        const vks_sheet_windows *windows = &band->windows[model];
        if (windows->rows == 0)
            continue;
        const uint32_t runs_down =
            vks_divide_up((windows->rows - 1) * search->down.step + 1, tuning->run);
        /* A tile needs every block column, also those at which no window starts. */
        const uint32_t runs = tuning->tiled ? (runs_down - 1) * band->columns +
                                                  (windows->columns - 1) * search->across.step + 1
                                            : runs_down * windows->columns;
        vks_add_windows_entry(search, &entries, band, model, vks_divide_up(runs, tuning->runs));
    }
    return vks_end_directory(search, &entries);
}

/* What a pass over one model's windows in one round needs. */
typedef struct model_round {
    vks_search *search;
    const vks_schedule *schedule;
    const vks_round *round;
    const vks_scoring *scoring;
    uint32_t model;
} model_round;

/* It lacks only its shader. */
static vks_pass score_pass(const model_round *work, vks_score_tuning tuning, uint32_t least_tile) {
    vks_search *search = work->search;
    const uint32_t model = work->model, place = search->places[model];
    const vks_size blocks = vks_blocks_per_window(search->models[model]);
    const uint32_t columns = (uint32_t)blocks.width, rows = (uint32_t)blocks.height;
    const vks_directory directory = list_runs(search, work->round, model, &tuning);
    /* The direct kernel's pipeline serves every window, so it gets no window size here. */
    const vks_hog_scores_constants constants = {.local_size_x = tuning.runs * tuning.slices,
                                                .run = tuning.run,
                                                .runs = tuning.runs,
                                                .window_columns = tuning.tiled ? columns : 0,
                                                .window_rows = tuning.tiled ? rows : 0,
                                                .least_tile = tuning.tiled ? least_tile : 0};
    const vks_hog_scores_push push = {.groups = directory.groups,
                                      .directory = directory.first_word,
                                      .work_size = work->schedule->work_size,
                                      .step_x = search->across.step,
                                      .step_y = search->down.step,
                                      .id_step = search->across.phases,
                                      .window_columns = columns,
                                      .window_rows = rows,
                                      .planes = vks_plane_count(search),
                                      .model = place,
                                      .bias = bias_of(search->desc->models[place]),
                                      .output_size = work->scoring->target_words[model],
                                      .coarse_size = work->schedule->coarse_size,
                                      .most_suspects = work->schedule->most_suspects,
                                      .coarse_step = work->scoring->screens[model].step,
                                      .coarse_error = work->scoring->screens[model].error};
    return (vks_pass){.constants = VKS_CONSTANTS_FROM(constants),
                      .bindings = {search->tables, work->schedule->work,
                                   work->scoring->weights[model], work->scoring->targets[model]},
                      .push = VKS_PUSH_FROM(push),
                      .groups = directory.groups,
                      .work = (uint64_t)directory.groups * tuning.runs * tuning.run *
                              vks_window_work(search, model)};
}

static uint32_t run_sums(vks_score_tuning tuning) {
    return tuning.runs * tuning.slices * tuning.run;
}

static void add_screen(const model_round *work, vks_score_tuning tuning) {
    vks_pass pass = score_pass(work, tuning, run_sums(tuning));
    pass.shader = &vks_shader_hog_screen;
    pass.bindings[1] = work->schedule->coarse;
    pass.bindings[2] = work->scoring->screens[work->model].weights;
    vks_recipe_pass(work->search->recipe, &pass);
}

static void add_model_scores(const model_round *work, bool few_windows) {
    const vks_search *search = work->search;
    const vks_limits *limits = &search->recipe->limits;
    const vks_size blocks = vks_blocks_per_window(search->models[work->model]);
    const uint32_t columns = (uint32_t)blocks.width, rows = (uint32_t)blocks.height;
    const vks_score_tuning tuning = vks_tune_scores(limits, columns, rows, few_windows);
    const bool screened = work->scoring->screens[work->model].applies;
    if (screened)
        add_screen(work, tuning);
    const uint32_t held_planes =
        screened ? vks_held_planes(limits, columns * rows, vks_plane_count(search)) : 0;
    vks_pass pass =
        score_pass(work, tuning, vks_max(run_sums(tuning) / 4, 2 * held_planes * columns * rows));
    pass.shader = score_shader(search, tuning.tiled, work->scoring->dense);
    if (screened) {
        pass.shader = &vks_shader_hog_hits_screened;
        pass.bindings[4] = work->schedule->coarse;
        if (pass.groups)
            pass.groups =
                vks_max(pass.groups, vks_min(work->round->window_count,
                                             SUSPECT_GROUPS / search->recipe->batch_size));
    }
    if (limits->cpu) {
        pass.bindings[0].texel_format = VK_FORMAT_R32_UINT;
        pass.bindings[1].texel_format = pass.bindings[2].texel_format =
            VK_FORMAT_R32G32B32A32_SFLOAT;
    }
    vks_recipe_pass(search->recipe, &pass);
}

void vks_add_scores(vks_search *search, const vks_schedule *schedule, const vks_round *round,
                    const vks_scoring *scoring) {
    const bool few_windows = (uint64_t)round->window_count * search->recipe->batch_size <
                             VKS_FEW_WINDOWS * search->model_count;
    for (uint32_t model = 0; model < search->model_count; model++) {
        add_model_scores(&(model_round){search, schedule, round, scoring, model}, few_windows);
        /* An empty round compiles the pipeline that a frame of another size may want. */
        if (round == schedule->rounds)
            add_model_scores(&(model_round){search, schedule, &(vks_round){0}, scoring, model},
                             !few_windows);
    }
}
