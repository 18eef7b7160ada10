#include "selftest/families.h"
#include "selftest/hog_trial.h"

#include "expected.inc"

static vks_status run_gradients_grey(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 37, .height = 19, .format = VKS_FORMAT_GREY8};
    return vks_trial_run_gradients(trial, frame, error);
}

static vks_status run_gradients_colour(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 36, .height = 19, .format = VKS_FORMAT_BGRA8};
    return vks_trial_run_gradients(trial, frame, error);
}

static vks_status run_scores_colour(vks_trial *trial, vks_error *error) {
    vks_hog_desc desc;
    vks_hog_scores_defaults(&desc, sizeof desc, NULL);
    desc.frame = (vks_frame){.width = 157, .height = 171, .format = VKS_FORMAT_RGBA8};
    desc.scale = 1.15;
    VKS_TRY(vks_trial_run_hog(trial, &desc, error));
    vks_trial_take_array(trial, 0, VKS_TYPE_F32);
    return VKS_OK;
}

static vks_status run_detect_people(vks_trial *trial, vks_error *error) {
    vks_hog_desc desc;
    vks_hog_opencv_defaults(&desc, sizeof desc, NULL);
    desc.frame = (vks_frame){.width = 112, .height = 176, .format = VKS_FORMAT_BGRA8};
    desc.scale = 1.1;
    desc.thresholds[0] = -4;
    desc.grouping = VKS_GROUP_NONE;
    VKS_TRY(vks_trial_run_hog(trial, &desc, error));
    vks_trial_take_boxes(trial);
    return VKS_OK;
}

/* Enough windows for the score kernel that large frames get. */
static vks_status run_detect_large(vks_trial *trial, vks_error *error) {
    vks_hog_desc desc;
    vks_hog_opencv_defaults(&desc, sizeof desc, NULL);
    desc.frame = (vks_frame){.width = 960, .height = 720, .format = VKS_FORMAT_GREY8};
    desc.thresholds[0] = -2;
    desc.grouping = VKS_GROUP_NONE;
    VKS_TRY(vks_trial_run_hog(trial, &desc, error));
    vks_trial_take_boxes(trial);
    return VKS_OK;
}

static vks_status run_describe_grey(vks_trial *trial, vks_error *error) {
    vks_hog_desc desc;
    vks_hog_describe_defaults(&desc, sizeof desc, NULL);
    desc.frame = (vks_frame){.width = 73, .height = 129, .format = VKS_FORMAT_GREY8};
    VKS_TRY(vks_trial_run_hog(trial, &desc, error));
    vks_trial_take_array(trial, 0, VKS_TYPE_F32);
    return VKS_OK;
}

static void describe_small_frame(vks_hog_desc *desc, const vks_model *model) {
    vks_hog_describe_defaults(desc, sizeof *desc, model);
    desc->frame = (vks_frame){.width = 37, .height = 31, .format = VKS_FORMAT_GREY8};
}

/* A geometry that the fused kernel cannot hold. */
static vks_status run_describe_general(vks_trial *trial, vks_error *error) {
    vks_model_desc model;
    vks_model_defaults(&model, sizeof model);
    model.window = (vks_size){30, 24};
    model.block = (vks_size){18, 12};
    model.block_stride = model.cell = (vks_size){6, 6};
    model.bins = 7;
    model.signed_gradients = true;
    VKS_TRY(vks_trial_run_model(trial, &model, describe_small_frame, error));
    vks_trial_take_array(trial, 0, VKS_TYPE_F32);
    return VKS_OK;
}

static const vks_frame tall_frame = {.width = 49, .height = 299, .format = VKS_FORMAT_GREY8};

static void describe_tall_scores(vks_hog_desc *desc, const vks_model *model) {
    vks_hog_scores_defaults(desc, sizeof *desc, model);
    desc->frame = tall_frame;
}

static void describe_tall_hits(vks_hog_desc *desc, const vks_model *model) {
    vks_hog_detect_defaults(desc, sizeof *desc, model);
    desc->frame = tall_frame;
    desc->thresholds[0] = -100;
    desc->grouping = VKS_GROUP_NONE;
}

/* A window too tall for the tiled score kernel. */
static vks_status run_tall(vks_trial *trial, void (*describe)(vks_hog_desc *, const vks_model *),
                           vks_error *error) {
    float weights[33 * 36];
    vks_trial_weights(weights, VKS_COUNT(weights), 0);
    vks_model_desc model;
    vks_model_defaults(&model, sizeof model);
    model.window = (vks_size){16, 272};
    model.weights = weights;
    model.weight_count = VKS_COUNT(weights);
    return vks_trial_run_model(trial, &model, describe, error);
}

static vks_status run_scores_tall(vks_trial *trial, vks_error *error) {
    VKS_TRY(run_tall(trial, describe_tall_scores, error));
    vks_trial_take_array(trial, 0, VKS_TYPE_F32);
    return VKS_OK;
}

static vks_status run_detect_tall(vks_trial *trial, vks_error *error) {
    VKS_TRY(run_tall(trial, describe_tall_hits, error));
    vks_trial_take_boxes(trial);
    return VKS_OK;
}

const vks_case vks_hog_cases[] = {
    {"hog.gradients_grey", run_gradients_grey, &expected_gradients_grey, VKS_GRADIENT_TOLERANCE},
    {"hog.gradients_colour", run_gradients_colour, &expected_gradients_colour,
     VKS_GRADIENT_TOLERANCE},
    {"hog.scores_colour", run_scores_colour, &expected_scores_colour, 2e-4},
    {"hog.detect_people", run_detect_people, &expected_detect_people, 2e-4},
    {"hog.detect_large", run_detect_large, &expected_detect_large, 2e-4},
    {"hog.describe_grey", run_describe_grey, &expected_describe_grey, 2e-4},
    {"hog.describe_general", run_describe_general, &expected_describe_general, 2e-4},
    {"hog.scores_tall", run_scores_tall, &expected_scores_tall, 2e-4},
    {"hog.detect_tall", run_detect_tall, &expected_detect_tall, 2e-4},
    {0}};
