#include "selftest/families.h"
#include "selftest/keypoints.h"

#include <vksight/corners.h>

#include "expected.inc"

static vks_status find_corners(vks_trial *trial, bool suppress, vks_error *error) {
    vks_fast_desc desc;
    vks_fast_defaults(&desc, sizeof desc);
    desc.input = (vks_image){253, 61, VKS_TYPE_U8, 1, 0};
    desc.suppress = suppress;
    return vks_trial_run_keypoints(trial, &desc.base, 1, error);
}

static vks_status run_fast(vks_trial *trial, vks_error *error) {
    return find_corners(trial, true, error);
}

static vks_status run_unsuppressed(vks_trial *trial, vks_error *error) {
    return find_corners(trial, false, error);
}

const vks_case vks_corners_cases[] = {
    {"corners.fast", run_fast, &expected_fast, 0},
    {"corners.unsuppressed", run_unsuppressed, &expected_unsuppressed, 0},
    {0}};
