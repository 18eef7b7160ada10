#include "selftest/trial.h"

#include <string.h>

uint32_t vks_trial_noise(uint32_t index) {
    uint32_t bits = (index + 1) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

uint8_t vks_trial_pixel(int32_t x, int32_t y, uint32_t channel) {
    const uint32_t u = (uint32_t)x + 4096, v = (uint32_t)y + 4096;
    const uint32_t patch = ((3 * u + v) / 41 * 1024 + (4 * v + 65536 - u) / 47) * 4 + channel;
    const uint32_t phase = (3 * u + 5 * v + 40 * channel) % 128;
    const uint32_t ramp = phase < 64 ? phase : 127 - phase;
    const uint32_t grain = vks_trial_noise((v * 8192 + u) * 4 + channel) % 16;
    return (uint8_t)(vks_trial_noise(patch) % 178 + ramp + grain);
}

static size_t size_of(vks_type type) {
    return type == VKS_TYPE_U8 ? 1 : type == VKS_TYPE_U64 ? 8 : 4;
}

static size_t row_length(vks_image image) {
    return (size_t)image.width * image.channels;
}

/* In elements. */
static size_t row_pitch(vks_image image) {
    return image.row_stride ? image.row_stride / size_of(image.type) : row_length(image);
}

static void store(void *elements, vks_type type, size_t at, uint8_t value) {
    if (type == VKS_TYPE_U8)
        ((uint8_t *)elements)[at] = value;
    else if (type == VKS_TYPE_F32)
        ((float *)elements)[at] = value;
    else
        ((uint32_t *)elements)[at] = value;
}

static double load(const void *elements, vks_type type, size_t at) {
    switch (type) {
    case VKS_TYPE_U8:
        return ((const uint8_t *)elements)[at];
    case VKS_TYPE_F32:
        return ((const float *)elements)[at];
    case VKS_TYPE_U32:
        return ((const uint32_t *)elements)[at];
    default:
        return (double)((const uint64_t *)elements)[at];
    }
}

void vks_trial_paint(void *pixels, vks_image image, int32_t x, int32_t y) {
    for (int32_t row = 0; row < image.height; row++)
        for (uint32_t i = 0; i < row_length(image); i++)
            store(pixels, image.type, (size_t)row * row_pitch(image) + i,
                  vks_trial_pixel(x + (int32_t)(i / image.channels), y + row, i % image.channels));
}

static void note_kernel(vks_trial *trial, const char *name) {
    uint32_t at = 0;
    while (at < trial->kernel_count && strcmp(trial->kernels[at], name) != 0)
        at++;
    if (at == trial->kernel_count && at < VKS_TRIAL_KERNELS)
        trial->kernels[trial->kernel_count++] = name;
}

void vks_trial_note_kernels(vks_trial *trial, const vks_plan *plan) {
    for (uint32_t pass = 0; pass < vks_plan_get_info(plan)->pass_count; pass++)
        note_kernel(trial, vks_plan_get_pass_name(plan, pass));
    /* It runs before each part, and is no pass. */
    if (vks_plan_get_info(plan)->part_count > 1)
        note_kernel(trial, "part_gate");
}

vks_status vks_trial_create_chain(vks_trial *trial, const vks_job_desc *desc, vks_error *error) {
    vks_job_destroy(trial->job);
    VKS_TRY(vks_job_create_chain(trial->runner, desc, &trial->job, error));
    for (uint32_t i = 0; vks_job_get_plan(trial->job, i); i++)
        vks_trial_note_kernels(trial, vks_job_get_plan(trial->job, i));
    for (uint32_t i = 0; vks_job_get_input_port(trial->job, i); i++)
        vks_trial_paint(vks_trial_input(trial, i), vks_job_get_input_port(trial->job, i)->image, 0,
                        0);
    return VKS_OK;
}

vks_status vks_trial_create(vks_trial *trial, const vks_plan_desc *desc, vks_error *error) {
    const vks_job_desc chain = {.struct_size = sizeof chain, .plans = {desc}};
    return vks_trial_create_chain(trial, &chain, error);
}

vks_status vks_trial_run(vks_trial *trial, vks_error *error) {
    VKS_TRY(vks_job_submit(trial->job, 0, error));
    return vks_job_wait(trial->job, 0, error);
}

void vks_trial_take(vks_trial *trial, double value) {
    const uint32_t index = trial->found.count++;
    const bool negate = index >= VKS_TRIAL_SUMS && vks_trial_noise(index) % 2;
    trial->found.sums[index % VKS_TRIAL_SUMS] += negate ? -value : value;
}

void vks_trial_take_image(vks_trial *trial, uint32_t output) {
    const vks_image image = vks_job_get_output_port(trial->job, output)->image;
    const void *elements = vks_trial_output(trial, output);
    for (size_t row = 0; row < (size_t)image.height; row++)
        for (size_t i = 0; i < row_length(image); i++)
            vks_trial_take(trial, load(elements, image.type, row * row_pitch(image) + i));
}

void vks_trial_take_array(vks_trial *trial, uint32_t output, vks_type type) {
    const size_t size = (size_t)vks_job_get_output_port(trial->job, output)->data_size;
    const void *elements = vks_trial_output(trial, output);
    for (size_t i = 0; i < size / size_of(type); i++)
        vks_trial_take(trial, load(elements, type, i));
}

vks_status vks_trial_run_images(vks_trial *trial, const vks_plan_desc *desc, vks_error *error) {
    VKS_TRY(vks_trial_create(trial, desc, error));
    VKS_TRY(vks_trial_run(trial, error));
    for (uint32_t i = 0; vks_job_get_output_port(trial->job, i); i++)
        vks_trial_take_image(trial, i);
    return VKS_OK;
}
