/* A window of one block gives thousands of hits in a small frame. The generator checks that no
 * result depends on the last digits of a score. */
#include "selftest/families.h"
#include "selftest/hog_trial.h"

#include "expected.inc"

enum { BLOCK_LENGTH = 36, WEIGHT_SEED = 11 };

static void describe_search(vks_hog_desc *desc, const vks_model *model) {
    vks_hog_detect_defaults(desc, sizeof *desc, model);
    desc->frame = (vks_frame){.width = 144, .height = 108, .format = VKS_FORMAT_GREY8};
    desc->scale = 1.5;
    desc->max_levels = 3;
    desc->stride = (vks_size){4, 4};
}

/* More hits than are kept, and more kept than one pass sorts or suppresses. */
static void describe_crowd(vks_hog_desc *desc, const vks_model *model) {
    describe_search(desc, model);
    desc->stride = (vks_size){2, 2};
    desc->thresholds[0] = -100;
    desc->max_hits = 4400;
}

static void describe_clusters(vks_hog_desc *desc, const vks_model *model) {
    describe_search(desc, model);
    desc->stride = (vks_size){2, 2};
    desc->grouping = VKS_GROUP_OPENCV;
    desc->group_threshold = 1;
}

static vks_status search(vks_trial *trial, void (*describe)(vks_hog_desc *, const vks_model *),
                         vks_error *error) {
    float weights[BLOCK_LENGTH];
    vks_trial_weights(weights, BLOCK_LENGTH, WEIGHT_SEED);
    vks_model_desc model;
    vks_model_defaults(&model, sizeof model);
    model.window = model.block;
    model.weights = weights;
    model.weight_count = BLOCK_LENGTH;
    VKS_TRY(vks_trial_run_model(trial, &model, describe, error));
    vks_trial_take_boxes(trial);
    return VKS_OK;
}

static vks_status run_suppress(vks_trial *trial, vks_error *error) {
    return search(trial, describe_search, error);
}

static vks_status run_crowd(vks_trial *trial, vks_error *error) {
    return search(trial, describe_crowd, error);
}

static vks_status run_clusters(vks_trial *trial, vks_error *error) {
    return search(trial, describe_clusters, error);
}

const vks_case vks_boxes_cases[] = {{"boxes.suppress", run_suppress, &expected_suppress, 2e-4},
                                    {"boxes.crowd", run_crowd, &expected_crowd, 2e-4},
                                    {"boxes.clusters", run_clusters, &expected_clusters, 2e-4},
                                    {0}};
