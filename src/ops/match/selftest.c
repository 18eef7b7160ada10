/* Floats are small whole numbers, so that their sums are exact and no rank hangs on rounding. */
#include "selftest/families.h"

#include <vksight/match.h>

#include "expected.inc"

enum { QUERIES = 140, TRAIN = 300, TRAIN_SEED = 1 << 20 };

static void fill(vks_descriptor_list *list, const vks_match_desc *desc, uint32_t count,
                 uint32_t seed) {
    *list = (vks_descriptor_list){.count = count};
    for (uint32_t i = 0; i < count * desc->descriptor_size / 4; i++) {
        const uint32_t bits = vks_trial_noise(seed + i);
        if (desc->norm == VKS_NORM_HAMMING)
            ((uint32_t *)(list + 1))[i] = bits;
        else
            ((float *)(list + 1))[i] = (float)(bits % 64);
    }
}

static vks_status match(vks_trial *trial, vks_match_desc *desc, vks_error *error) {
    desc->max_queries = QUERIES;
    desc->max_train = TRAIN;
    VKS_TRY(vks_trial_create(trial, &desc->base, error));
    fill(vks_trial_input(trial, 0), desc, QUERIES, 0);
    fill(vks_trial_input(trial, 1), desc, TRAIN, TRAIN_SEED);
    uint8_t *mask = vks_trial_input(trial, 2);
    for (uint32_t i = 0; mask && i < QUERIES * TRAIN; i++)
        mask[i] &= 3;
    VKS_TRY(vks_trial_run(trial, error));
    const vks_match_list *list = vks_trial_output(trial, 0);
    const uint32_t room = QUERIES * (desc->mode == VKS_MATCH_BEST ? 1 : desc->k);
    for (uint32_t i = 0; i < list->count && i < room; i++) {
        vks_trial_take(trial, vks_matches(list)[i].query);
        vks_trial_take(trial, vks_matches(list)[i].train);
        vks_trial_take(trial, vks_matches(list)[i].distance);
    }
    return VKS_OK;
}

static vks_status run_best(vks_trial *trial, vks_error *error) {
    vks_match_desc desc;
    vks_match_defaults(&desc, sizeof desc);
    desc.ratio = 0.96875f;
    desc.cross_check = true;
    return match(trial, &desc, error);
}

static vks_status run_nearest(vks_trial *trial, vks_error *error) {
    vks_match_desc desc;
    vks_match_defaults(&desc, sizeof desc);
    desc.norm = VKS_NORM_L2;
    desc.descriptor_size = 128 * sizeof(float);
    desc.mode = VKS_MATCH_K_NEAREST;
    return match(trial, &desc, error);
}

static vks_status run_radius(vks_trial *trial, vks_error *error) {
    vks_match_desc desc;
    vks_match_defaults(&desc, sizeof desc);
    desc.norm = VKS_NORM_L1;
    desc.descriptor_size = 5 * sizeof(float);
    desc.mode = VKS_MATCH_RADIUS;
    desc.k = 12;
    desc.max_distance = 50;
    desc.mask = (vks_image){TRAIN, QUERIES, VKS_TYPE_U8, 1, 0};
    return match(trial, &desc, error);
}

const vks_case vks_match_cases[] = {{"match.best", run_best, &expected_best, 0},
                                    {"match.nearest", run_nearest, &expected_nearest, 2e-3},
                                    {"match.radius", run_radius, &expected_radius, 0},
                                    {0}};
