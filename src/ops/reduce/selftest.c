#include "selftest/families.h"

#include "expected.inc"

#include <vksight/reduce.h>

static vks_status run_sum(vks_trial *trial, vks_error *error) {
    vks_reduce_desc desc;
    vks_sum_defaults(&desc, sizeof desc);
    desc.input = (vks_image){176, 97, VKS_TYPE_U8, 3, 0};
    return vks_trial_run_images(trial, &desc.base, error);
}

/* The sums are whole numbers below 2^24, so they are exact. */
static vks_status run_column_sums(vks_trial *trial, vks_error *error) {
    vks_reduce_desc desc;
    vks_sum_defaults(&desc, sizeof desc);
    desc.input = (vks_image){44, 531, VKS_TYPE_F32, 1, 0};
    desc.to = VKS_REDUCE_TO_ROW;
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_minmax(vks_trial *trial, vks_error *error) {
    vks_reduce_desc desc;
    vks_minmax_defaults(&desc, sizeof desc);
    desc.input = (vks_image){528, 45, VKS_TYPE_U8, 1, 0};
    desc.to = VKS_REDUCE_TO_COLUMN;
    VKS_TRY(vks_trial_create(trial, &desc.base, error));
    VKS_TRY(vks_trial_run(trial, error));
    const vks_extremes *rows = vks_trial_output(trial, 0);
    for (const vks_extremes *row = rows; row < rows + desc.input.height; row++) {
        const double fields[] = {(double)row->min, (double)row->max, row->min_x, row->max_x};
        for (size_t i = 0; i < VKS_COUNT(fields); i++)
            vks_trial_take(trial, fields[i]);
    }
    return VKS_OK;
}

const vks_case vks_reduce_cases[] = {
    {"reduce.sum", run_sum, &expected_sum, 0},
    {"reduce.column_sums", run_column_sums, &expected_column_sums, 0},
    {"reduce.minmax", run_minmax, &expected_minmax, 0},
    {0}};
