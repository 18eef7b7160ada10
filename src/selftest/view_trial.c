#include "selftest/view_trial.h"

#include "selftest/direct.h"
#include "selftest/hog_trial.h"

static vks_status upload(vks_direct *run, const vks_frame *frame, vks_error *error) {
    const vks_image texels = {frame->width, frame->height, VKS_TYPE_U8, 4,
                              4 * (uint32_t)frame->width};
    VKS_TRY(vks_direct_add_input(run, texels, error));
    VKS_TRY(vks_direct_add_image(run, (vks_size){frame->width, frame->height}, frame->view_format,
                                 VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                 error));
    const PFN_vkCmdCopyBufferToImage copy = VKS_DIRECT_FUNCTION(run->runner, CmdCopyBufferToImage);
    vks_direct_change_layout(run, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    copy(run->commands, vks_buffer_get_range(run->input)->buffer, run->image, run->layout, 1,
         &run->whole);
    vks_direct_change_layout(run, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return vks_plan_bind_view(run->plan, 0, 0, run->view, run->layout, error);
}

static vks_status take_gradients(vks_direct *run, vks_trial *trial, const vks_view_case *view,
                                 vks_error *error) {
    vks_hog_desc desc;
    vks_hog_gradients_defaults(&desc, sizeof desc, NULL);
    desc.frame = view->frame;
    if (view->region.width) {
        desc.frame.width = view->size.width;
        desc.frame.height = view->size.height;
    }
    VKS_TRY(vks_direct_begin(run, trial, &desc.base, error));
    VKS_TRY(upload(run, &view->frame, error));
    if (view->region.width)
        VKS_TRY(vks_plan_set_view_frame(run->plan, 0, 0, &view->frame, view->region, error));
    VKS_TRY(vks_direct_add_output(run, vks_plan_get_info(run->plan)->outputs[0].size, error));
    VKS_TRY(vks_plan_bind_output(run->plan, 0, 0, vks_buffer_get_range(run->output), error));
    VKS_TRY(vks_plan_record(run->plan, 0, run->commands, error));
    VKS_TRY(vks_direct_finish(run, error));
    vks_trial_take_gradients(trial, vks_buffer_get_mapped(run->output), desc.frame);
    return VKS_OK;
}

/* It has no YCbCr conversion, for which the runner's device lacks the feature. */
static vks_status create_sampler(vks_runner *runner, vks_error *error) {
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    VkSampler sampler = VK_NULL_HANDLE;
    const VkResult result =
        VKS_DIRECT_FUNCTION(runner, CreateSampler)(runner->device, &info, NULL, &sampler);
    VKS_TRY(vks_check_vulkan(runner->context, result, "vkCreateSampler", error));
    runner->selftest_sampler = sampler;
    return VKS_OK;
}

vks_status vks_trial_run_view(vks_trial *trial, vks_view_case view, vks_error *error) {
    vks_runner *runner = trial->runner;
    if (view.sampled && !runner->selftest_sampler)
        VKS_TRY(create_sampler(runner, error));
    view.frame.ycbcr_sampler = view.sampled ? runner->selftest_sampler : VK_NULL_HANDLE;
    vks_direct run = {.runner = runner};
    const vks_status status = take_gradients(&run, trial, &view, error);
    vks_direct_free(&run);
    return status;
}
