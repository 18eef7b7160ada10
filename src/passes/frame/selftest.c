/* No operator outputs the converted frame, so these cases check its HOG gradients. */
#include "selftest/families.h"
#include "selftest/hog_trial.h"
#include "selftest/view_trial.h"

#include "expected.inc"

static vks_status run_nv21_turned(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 22,
                             .height = 20,
                             .format = VKS_FORMAT_NV21,
                             .rotation = 90,
                             .mirror = true,
                             .ycbcr = VKS_YCBCR_BT601_LIMITED};
    return vks_trial_run_gradients(trial, frame, error);
}

static vks_status run_grey_turned(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {
        .width = 23, .height = 21, .format = VKS_FORMAT_GREY8, .rotation = 270};
    return vks_trial_run_gradients(trial, frame, error);
}

static vks_status run_bgr(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 23, .height = 17, .format = VKS_FORMAT_BGR8};
    return vks_trial_run_gradients(trial, frame, error);
}

static vks_status run_srgb_view(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 23,
                             .height = 17,
                             .format = VKS_FORMAT_IMAGE_VIEW,
                             .view_format = VK_FORMAT_B8G8R8A8_SRGB};
    return vks_trial_run_view(trial, (vks_view_case){.frame = frame}, error);
}

static vks_status run_sampler_turned(vks_trial *trial, vks_error *error) {
    const vks_frame frame = {.width = 23,
                             .height = 17,
                             .format = VKS_FORMAT_IMAGE_VIEW,
                             .rotation = 180,
                             .view_format = VK_FORMAT_B8G8R8A8_UNORM};
    return vks_trial_run_view(trial, (vks_view_case){.frame = frame, .sampled = true}, error);
}

/* A mean of nine bytes is never halfway between two. */
static vks_status run_view_scaled(vks_trial *trial, vks_error *error) {
    const vks_view_case view = {.frame =
                                    vks_view_frame((VkExtent2D){80, 60}, VK_FORMAT_B8G8R8A8_SRGB),
                                .region = {7, 4, 69, 51},
                                .size = {23, 17}};
    return vks_trial_run_view(trial, view, error);
}

const vks_case vks_frame_cases[] = {
    {"frame.nv21_turned", run_nv21_turned, &expected_nv21_turned, VKS_GRADIENT_TOLERANCE},
    {"frame.grey_turned", run_grey_turned, &expected_grey_turned, VKS_GRADIENT_TOLERANCE},
    {"frame.bgr", run_bgr, &expected_bgr, VKS_GRADIENT_TOLERANCE},
    {"frame.srgb_view", run_srgb_view, &expected_bgr, VKS_GRADIENT_TOLERANCE},
    {"frame.sampler_turned", run_sampler_turned, &expected_upside_down, VKS_GRADIENT_TOLERANCE},
    {"frame.view_scaled", run_view_scaled, &expected_scaled, VKS_GRADIENT_TOLERANCE},
    {0}};
