#include "selftest/families.h"

#include "expected.inc"

#include <vksight/histogram.h>

static const vks_image picture = {149, 97, VKS_TYPE_U8, 1, 0};

static vks_status run_float(vks_trial *trial, vks_error *error) {
    vks_histogram_desc desc;
    vks_histogram_defaults(&desc, sizeof desc);
    desc.input = picture;
    desc.input.type = VKS_TYPE_F32;
    desc.bins = 30;
    desc.low = 20;
    desc.high = 200;
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_equalize(vks_trial *trial, vks_error *error) {
    vks_equalize_desc desc;
    vks_equalize_defaults(&desc, sizeof desc);
    desc.input = picture;
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_clahe(vks_trial *trial, vks_error *error) {
    vks_clahe_desc desc;
    vks_clahe_defaults(&desc, sizeof desc);
    desc.input = picture;
    desc.tiles = (vks_size){4, 3};
    desc.clip_limit = 2;
    return vks_trial_run_images(trial, &desc.base, error);
}

const vks_case vks_histogram_cases[] = {{"histogram.float", run_float, &expected_float, 0},
                                        {"histogram.equalize", run_equalize, &expected_equalize, 0},
                                        {"histogram.clahe", run_clahe, &expected_clahe, 0},
                                        {0}};
