#include "selftest/direct.h"
#include "selftest/families.h"

#include "expected.inc"

#include <math.h>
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

enum { STORED_WIDTH = 67, STORED_HEIGHT = 41 };

/* A 16-bit float here holds a whole number from 0 to 255. */
static double stored_value(const void *texels, size_t element_size, size_t at) {
    if (element_size == 1)
        return ((const uint8_t *)texels)[at];
    if (element_size == 4)
        return ((const float *)texels)[at];
    const int half = ((const uint16_t *)texels)[at];
    return half ? ldexp(1024 + half % 1024, half / 1024 - 25) : 0;
}

static vks_status store_and_read(vks_direct *run, vks_trial *trial, const vks_store_desc *desc,
                                 size_t element_size, vks_error *error) {
    const size_t count = (size_t)STORED_WIDTH * STORED_HEIGHT * desc->input.channels;
    VKS_TRY(vks_direct_begin(run, trial, &desc->base, error));
    VKS_TRY(vks_direct_add_input(run, vks_plan_get_info(run->plan)->inputs[0].image, error));
    VKS_TRY(vks_direct_add_output(run, count * element_size, error));
    VKS_TRY(vks_direct_add_image(run, (vks_size){STORED_WIDTH, STORED_HEIGHT}, desc->view_format,
                                 VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                 error));
    VKS_TRY(vks_plan_bind_input(run->plan, 0, 0, vks_buffer_get_range(run->input), error));
    VKS_TRY(vks_plan_bind_output_view(run->plan, 0, 0, run->view, error));
    vks_direct_change_layout(run, VK_IMAGE_LAYOUT_GENERAL);
    VKS_TRY(vks_plan_record(run->plan, 0, run->commands, error));
    vks_direct_change_layout(run, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    const PFN_vkCmdCopyImageToBuffer copy = VKS_DIRECT_FUNCTION(run->runner, CmdCopyImageToBuffer);
    copy(run->commands, run->image, run->layout, vks_buffer_get_range(run->output)->buffer, 1,
         &run->whole);
    VKS_TRY(vks_direct_finish(run, error));
    for (size_t i = 0; i < count; i++)
        vks_trial_take(trial, stored_value(vks_buffer_get_mapped(run->output), element_size, i));
    return VKS_OK;
}

static vks_status store(vks_trial *trial, VkFormat format, uint32_t channels, size_t element_size,
                        vks_error *error) {
    vks_store_desc desc;
    vks_store_defaults(&desc, sizeof desc);
    desc.input = (vks_image){STORED_WIDTH, STORED_HEIGHT,
                             element_size == 1 ? VKS_TYPE_U8 : VKS_TYPE_F32, channels, 0};
    desc.view_format = format;
    vks_direct run = {.runner = trial->runner};
    const vks_status status = store_and_read(&run, trial, &desc, element_size, error);
    vks_direct_free(&run);
    return status;
}

static vks_status run_store_rgba8(vks_trial *trial, vks_error *error) {
    return store(trial, VK_FORMAT_R8G8B8A8_UNORM, 4, 1, error);
}

static vks_status run_store_rgba16f(vks_trial *trial, vks_error *error) {
    return store(trial, VK_FORMAT_R16G16B16A16_SFLOAT, 4, 2, error);
}

static vks_status run_store_rgba32f(vks_trial *trial, vks_error *error) {
    return store(trial, VK_FORMAT_R32G32B32A32_SFLOAT, 4, 4, error);
}

static vks_status run_store_r32f(vks_trial *trial, vks_error *error) {
    return store(trial, VK_FORMAT_R32_SFLOAT, 1, 4, error);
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
    {"pixels.store_rgba8", run_store_rgba8, &expected_rgba, 0},
    {"pixels.store_rgba16f", run_store_rgba16f, &expected_rgba, 0},
    {"pixels.store_rgba32f", run_store_rgba32f, &expected_rgba, 0},
    {"pixels.store_r32f", run_store_r32f, &expected_one_channel, 0},
    {0}};
