/* The thresholds leave most edges to hysteresis, across several tiles. */
#include "selftest/families.h"

#include <vksight/edges.h>

#include "expected.inc"

static vks_status run_canny(vks_trial *trial, bool l2_gradient, vks_error *error) {
    vks_canny_desc desc;
    vks_canny_defaults(&desc, sizeof desc);
    desc.input = (vks_image){151, 83, VKS_TYPE_U8, 1, 0};
    desc.low = 60;
    desc.high = 650;
    desc.l2_gradient = l2_gradient;
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_l1(vks_trial *trial, vks_error *error) {
    return run_canny(trial, false, error);
}

static vks_status run_l2(vks_trial *trial, vks_error *error) {
    return run_canny(trial, true, error);
}

const vks_case vks_edges_cases[] = {{"edges.canny_l1", run_l1, &expected_canny_l1, 0},
                                    {"edges.canny_l2", run_l2, &expected_canny_l2, 0},
                                    {0}};
