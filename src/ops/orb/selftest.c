/* The generator checks that no descriptor hangs on the last digits of its angle. */
#include "selftest/families.h"
#include "selftest/keypoints.h"

#include <vksight/orb.h>

#include "expected.inc"

enum { KEYPOINTS = 24, RESPONSE_GAIN = 10000 };

static vks_status run_features(vks_trial *trial, vks_error *error) {
    vks_orb_desc desc;
    vks_orb_defaults(&desc, sizeof desc);
    desc.input = (vks_image){221, 150, VKS_TYPE_U8, 1, 0};
    desc.max_keypoints = KEYPOINTS;
    desc.max_levels = 3;
    VKS_TRY(vks_trial_run_keypoints(trial, &desc.base, RESPONSE_GAIN, error));
    const vks_descriptor_list *list = vks_trial_output(trial, 1);
    const uint8_t *bytes = vks_descriptors(list);
    vks_trial_take(trial, list->count);
    for (uint32_t i = 0; i < KEYPOINTS * VKS_ORB_DESCRIPTOR_SIZE; i++)
        vks_trial_take(trial, bytes[i]);
    return VKS_OK;
}

const vks_case vks_orb_cases[] = {{"orb.features", run_features, &expected_features, 1e-3}, {0}};
