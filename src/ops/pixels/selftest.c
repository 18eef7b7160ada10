#include "selftest/families.h"

#include "expected.inc"

#include <vksight/pixels.h>

static vks_status run_grey(vks_trial *trial, vks_error *error) {
    vks_grey_desc desc;
    vks_grey_defaults(&desc, sizeof desc);
    desc.input = (vks_image){67, 41, VKS_TYPE_U8, 4, 0};
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_convert(vks_trial *trial, vks_error *error) {
    vks_convert_desc desc;
    vks_convert_defaults(&desc, sizeof desc);
    desc.input = (vks_image){67, 41, VKS_TYPE_U8, 1, 0};
    desc.scale = 2;
    desc.delta = -100;
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_copy(vks_trial *trial, vks_error *error) {
    const vks_image image = {61, 41, VKS_TYPE_U32, 1, 61 * 4};
    vks_copy_desc desc;
    vks_copy_defaults(&desc, sizeof desc);
    desc.size = image.row_stride * (uint32_t)image.height;
    VKS_TRY(vks_trial_create(trial, &desc.base, error));
    vks_trial_paint(vks_trial_input(trial, 0), image, 0, 0);
    VKS_TRY(vks_trial_run(trial, error));
    vks_trial_take_array(trial, 0, VKS_TYPE_U32);
    return VKS_OK;
}

static vks_status transpose(vks_trial *trial, vks_type type, uint32_t channels, vks_error *error) {
    vks_transpose_desc desc;
    vks_transpose_defaults(&desc, sizeof desc);
    desc.input = (vks_image){149, 131, type, channels, 0};
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_transpose(vks_trial *trial, vks_error *error) {
    return transpose(trial, VKS_TYPE_U8, 1, error);
}

static vks_status run_transpose_rgb(vks_trial *trial, vks_error *error) {
    return transpose(trial, VKS_TYPE_U8, 3, error);
}

static vks_status run_transpose_float(vks_trial *trial, vks_error *error) {
    return transpose(trial, VKS_TYPE_F32, 1, error);
}

/* The sums stay below 2^24, so floats are exact too. */
static vks_status integrate(vks_trial *trial, vks_type type, vks_error *error) {
    vks_integral_desc desc;
    vks_integral_defaults(&desc, sizeof desc);
    desc.input = (vks_image){531, 37, type, 1, 0};
    return vks_trial_run_images(trial, &desc.base, error);
}

static vks_status run_integral(vks_trial *trial, vks_error *error) {
    return integrate(trial, VKS_TYPE_U8, error);
}

static vks_status run_integral_float(vks_trial *trial, vks_error *error) {
    return integrate(trial, VKS_TYPE_F32, error);
}

const vks_case vks_pixels_cases[] = {
    {"pixels.grey", run_grey, &expected_grey, 0},
    {"pixels.convert", run_convert, &expected_convert, 0},
    {"pixels.copy", run_copy, &expected_copy, 0},
    {"pixels.transpose", run_transpose, &expected_transpose, 0},
    {"pixels.transpose_rgb", run_transpose_rgb, &expected_transpose_rgb, 0},
    {"pixels.transpose_float", run_transpose_float, &expected_transpose, 0},
    {"pixels.integral", run_integral, &expected_integral, 0},
    {"pixels.integral_float", run_integral_float, &expected_integral, 0},
    {0}};
