/* Weights are eighths and the picture has whole numbers, so every sum is exact. */
#include "selftest/families.h"

#include <vksight/convolution.h>

#include "expected.inc"

enum { MOST_WEIGHTS = 400 };

static const float *make_weights(float weights[MOST_WEIGHTS]) {
    for (uint32_t i = 0; i < MOST_WEIGHTS; i++)
        weights[i] = (float)(vks_trial_noise(i) % 4) / 4 - 0.375f;
    return weights;
}

/* The planes of the tensor are pieces of the picture, one below another. */
static vks_status run_tensor(vks_trial *trial, vks_size size, uint32_t depth,
                             const uint32_t taps[3], vks_error *error) {
    float weights[MOST_WEIGHTS];
    vks_convolve_desc desc;
    vks_convolve_defaults(&desc, sizeof desc);
    desc.rank = desc.axis_count = 3;
    desc.sizes[0] = (uint32_t)size.width;
    desc.sizes[1] = (uint32_t)size.height;
    desc.sizes[2] = depth;
    for (uint32_t i = 0; i < 3; i++)
        desc.kernel_sizes[i] = taps[i];
    desc.kernel = make_weights(weights);
    VKS_TRY(vks_trial_create(trial, &desc.base, error));
    const vks_image planes = {size.width, size.height * (int32_t)depth, VKS_TYPE_F32, 1, 0};
    vks_trial_paint(vks_trial_input(trial, 0), planes, 0, 0);
    VKS_TRY(vks_trial_run(trial, error));
    vks_trial_take_array(trial, 0, VKS_TYPE_F32);
    return VKS_OK;
}

static vks_status run_volume(vks_trial *trial, vks_error *error) {
    return run_tensor(trial, (vks_size){71, 37}, 5, (const uint32_t[]){3, 3, 3}, error);
}

static vks_status run_pieces(vks_trial *trial, vks_error *error) {
    return run_tensor(trial, (vks_size){105, 45}, 2, (const uint32_t[]){35, 9, 1}, error);
}

static vks_status run_filter(vks_trial *trial, vks_error *error) {
    float weights[MOST_WEIGHTS];
    vks_filter_desc desc;
    vks_filter_defaults(&desc, sizeof desc);
    desc.input = (vks_image){45, 37, VKS_TYPE_U8, 3, 0};
    desc.kernel_size = (vks_size){3, 3};
    desc.kernel = make_weights(weights);
    desc.delta = 100;
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_separable(vks_trial *trial, vks_error *error) {
    float weights[MOST_WEIGHTS];
    vks_filter_desc desc;
    vks_filter_defaults(&desc, sizeof desc);
    desc.input = (vks_image){71, 37, VKS_TYPE_F32, 1, 0};
    desc.kernel_size = (vks_size){15, 13};
    desc.kernel_x = make_weights(weights);
    desc.kernel_y = weights + desc.kernel_size.width;
    desc.border = VKS_BORDER_CONSTANT;
    return vks_trial_run_images(trial, &desc.base, error);
}

const vks_case vks_convolution_cases[] = {
    {"convolution.volume", run_volume, &expected_volume, 0},
    {"convolution.pieces", run_pieces, &expected_pieces, 0},
    {"convolution.filter", run_filter, &expected_filter, 0},
    {"convolution.separable", run_separable, &expected_separable, 0},
    {0}};
