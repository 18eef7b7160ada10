/* Whole numbers up to 255 leave the float results exact, but expected sums keep 6 decimals. */
#include "selftest/families.h"

#include "expected.inc"

#include <vksight/pyramid.h>

static vks_status step(vks_trial *trial, bool up, vks_type type, vks_error *error) {
    vks_pyramid_desc desc;
    (up ? vks_pyrup_defaults : vks_pyrdown_defaults)(&desc, sizeof desc);
    desc.input = (vks_image){149, 67, type, 1, 0};
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_down(vks_trial *trial, vks_error *error) {
    return step(trial, false, VKS_TYPE_U8, error);
}

static vks_status run_down_float(vks_trial *trial, vks_error *error) {
    return step(trial, false, VKS_TYPE_F32, error);
}

static vks_status run_up(vks_trial *trial, vks_error *error) {
    return step(trial, true, VKS_TYPE_U8, error);
}

static vks_status run_up_float(vks_trial *trial, vks_error *error) {
    return step(trial, true, VKS_TYPE_F32, error);
}

const vks_case vks_pyramid_cases[] = {
    {"pyramid.down", run_down, &expected_down, 0},
    {"pyramid.down_float", run_down_float, &expected_down_float, 1e-6},
    {"pyramid.up", run_up, &expected_up, 0},
    {"pyramid.up_float", run_up_float, &expected_up_float, 0},
    {0}};
