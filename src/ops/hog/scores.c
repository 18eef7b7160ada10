/* The operator that writes every window's score. */
#include "ops/hog/scoring.h"

static void write_passes(vks_search *search, const vks_schedule *schedule, void *user) {
    for (uint32_t i = 0; i < schedule->round_count; i++) {
        vks_add_features(search, schedule, &schedule->rounds[i]);
        vks_add_scores(search, schedule, &schedule->rounds[i], user);
    }
}

static vks_status describe_scores(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    vks_search search;
    VKS_TRY(vks_begin_search(desc, recipe, &search, error));
    VKS_TRY(vks_check_scoring(&search, error));
    const uint32_t windows = search.layout.window_count;
    const vks_resource output =
        vks_recipe_output(recipe, "scores", VKS_CONTENT_FLOATS, 4ULL * windows, true);
    vks_scoring scoring = {.dense = true};
    for (uint32_t model = 0; model < search.model_count; model++) {
        scoring.targets[model] = output;
        scoring.target_words[model] = windows;
    }
    VKS_TRY(vks_begin_scoring(&search, false, &scoring, error));
    vks_keep_state(&search);
    return vks_write_rounds(&search, write_passes, &scoring, error);
}

const vks_operator vks_hog_scores_operator = {"vksight HOG scores", VKS_HOG_DESC_TYPE,
                                              describe_scores};
