#include "selftest/families.h"
#include "selftest/hog_trial.h"

#include <stdlib.h>

#include "expected.inc"

enum { SVM_WEIGHTS = 108 };

static void describe_colour(vks_hog_desc *desc, const vks_model *model) {
    vks_hog_detect_defaults(desc, sizeof *desc, model);
    desc->frame = (vks_frame){.width = 120, .height = 104, .format = VKS_FORMAT_RGBA8};
    desc->max_proposals = 8;
}

static void describe_grey(vks_hog_desc *desc, const vks_model *model) {
    describe_colour(desc, model);
    desc->frame.format = VKS_FORMAT_GREY8;
}

/* Each layer has maps of another size, and so a pipeline of another shape. */
static vks_status run(vks_trial *trial, void (*describe)(vks_hog_desc *, const vks_model *),
                      uint32_t crop_height, vks_error *error) {
    const uint32_t count = 109 * 16 + 145 * 16 + 145 * 8 + (2 * crop_height + 1) * 16 + 17 * 5;
    uint16_t *halves = malloc(count * sizeof *halves);
    if (!halves)
        return VKS_NO_HOST_MEMORY(error);
    /* Of either sign, from 1/32 to 1/4. */
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t bits = vks_trial_noise(i + 77);
        halves[i] = (uint16_t)((bits & 0x8000) | (0x2800 + bits % 0xc00));
    }
    const vks_refiner refiner = {.weights = halves,
                                 .weight_count = count,
                                 .crop = {64, (int32_t)crop_height},
                                 .context = 1.25f,
                                 .layer_count = 3,
                                 .layers = {{16, 1}, {16, 2}, {8, 2}},
                                 .hidden = 16,
                                 .proposal_threshold = -100,
                                 .svm_weight = 0.5f,
                                 .mirror = 1};
    float weights[SVM_WEIGHTS];
    vks_trial_weights(weights, SVM_WEIGHTS, 3);
    vks_model_desc model;
    vks_model_defaults(&model, sizeof model);
    model.window = (vks_size){16, 32};
    model.weights = weights;
    model.weight_count = SVM_WEIGHTS;
    model.max_levels = 2;
    model.scale = 2;
    model.threshold = -100;
    model.refiner = &refiner;
    const vks_status status = vks_trial_run_model(trial, &model, describe, error);
    free(halves);
    if (status == VKS_OK)
        vks_trial_take_boxes(trial);
    return status;
}

static vks_status run_colour(vks_trial *trial, vks_error *error) {
    return run(trial, describe_colour, 128, error);
}

static vks_status run_grey(vks_trial *trial, vks_error *error) {
    return run(trial, describe_grey, 96, error);
}

const vks_case vks_refine_cases[] = {{"refine.colour", run_colour, &expected_colour, 2e-4},
                                     {"refine.grey", run_grey, &expected_grey, 2e-4},
                                     {0}};
