/* The operators that write the score of every window, or of given ones. */
#include "ops/hog/scoring.h"

static void write_passes(vks_search *search, const vks_schedule *schedule, void *user) {
    for (uint32_t i = 0; i < schedule->round_count; i++) {
        vks_add_features(search, schedule, &schedule->rounds[i]);
        vks_add_scores(search, schedule, &schedule->rounds[i], user);
    }
}

static vks_status begin_scores(vks_search *search, vks_scoring *scoring, vks_error *error) {
    const uint32_t windows = search->layout.window_count;
    const vks_resource output =
        vks_recipe_output(search->recipe, "scores", VKS_CONTENT_FLOATS, 4ULL * windows, true);
    *scoring = (vks_scoring){.dense = true};
    for (uint32_t model = 0; model < search->model_count; model++) {
        scoring->targets[model] = output;
        scoring->target_words[model] = windows;
    }
    return vks_begin_scoring(search, false, scoring, error);
}

static vks_status describe_scores(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    vks_search search;
    vks_scoring scoring;
    VKS_TRY(vks_begin_search(desc, recipe, &search, error));
    VKS_TRY(vks_check_scoring(&search, error));
    VKS_TRY(begin_scores(&search, &scoring, error));
    vks_keep_state(&search);
    return vks_write_rounds(&search, write_passes, &scoring, error);
}

static vks_status describe_locations(const vks_plan_desc *desc, vks_recipe *recipe,
                                     vks_error *error) {
    vks_search search;
    vks_scoring scoring;
    VKS_TRY(vks_begin_search(desc, recipe, &search, error));
    VKS_TRY(vks_check_one_model(&search, error));
    VKS_TRY(vks_require_weights(&search, error));
    VKS_TRY(vks_count_locations(&search, error));
    search.layout.fused = vks_is_fused(search.models[0]);
    VKS_TRY(begin_scores(&search, &scoring, error));
    VKS_TRY(vks_add_location_sheets(&search, error));
    vks_keep_state(&search);
    return vks_write_rounds(&search, write_passes, &scoring, error);
}

const vks_operator vks_hog_scores_operator = {"vksight HOG scores", VKS_HOG_DESC_TYPE,
                                              describe_scores};
const vks_operator vks_hog_locations_operator = {"vksight HOG locations", VKS_HOG_DESC_TYPE,
                                                 describe_locations};
