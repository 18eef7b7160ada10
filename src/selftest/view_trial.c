#include "selftest/view_trial.h"

#include "runner/runner.h"
#include "selftest/hog_trial.h"

#include <vksight/buffer.h>

#define LOAD(runner, name)                                                                         \
    ((PFN_vk##name)(runner)->instance.GetDeviceProcAddr((runner)->device, "vk" #name))

#define CALL(runner, error, name, ...)                                                             \
    vks_check_vulkan((runner)->context, LOAD(runner, name)((runner)->device, __VA_ARGS__),         \
                     "vk" #name, error)

typedef struct scene {
    vks_runner *runner;
    vks_frame frame;
    vks_plan *plan;
    vks_buffer *pixels, *gradients;
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkCommandPool pool;
} scene;

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static VkExtent3D extent_of(const scene *s) {
    return (VkExtent3D){(uint32_t)s->frame.width, (uint32_t)s->frame.height, 1};
}

/* Handles go through locals, since a failed call may leave anything in its result. */
static vks_status create_image(scene *s, vks_error *error) {
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = s->frame.view_format,
                                    .extent = extent_of(s),
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_SAMPLED_BIT |
                                             VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImage image = VK_NULL_HANDLE;
    VKS_TRY(CALL(s->runner, error, CreateImage, &info, NULL, &image));
    s->image = image;

    VkMemoryRequirements needs;
    LOAD(s->runner, GetImageMemoryRequirements)(s->runner->device, image, &needs);
    VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size};
    for (uint32_t types = needs.memoryTypeBits; types && types % 2 == 0; types /= 2)
        allocation.memoryTypeIndex++;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VKS_TRY(CALL(s->runner, error, AllocateMemory, &allocation, NULL, &memory));
    s->memory = memory;
    VKS_TRY(CALL(s->runner, error, BindImageMemory, image, memory, 0));

    const VkImageViewCreateInfo view_info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                             .image = image,
                                             .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                             .format = info.format,
                                             .subresourceRange = whole_image};
    VkImageView view = VK_NULL_HANDLE;
    VKS_TRY(CALL(s->runner, error, CreateImageView, &view_info, NULL, &view));
    s->view = view;
    return VKS_OK;
}

static vks_status create_plan(scene *s, vks_error *error) {
    vks_context *context = s->runner->context;
    vks_hog_desc desc;
    vks_hog_gradients_defaults(&desc, sizeof desc, NULL);
    desc.frame = s->frame;
    VKS_TRY(vks_plan_create(context, &desc.base, &s->plan, error));
    const vks_buffer_desc output = {sizeof output,
                                    "gradients",
                                    vks_plan_get_info(s->plan)->outputs[0].size,
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                    VKS_HOST_READ,
                                    NULL,
                                    0};
    VKS_TRY(vks_buffer_create(context, &output, &s->gradients, error));
    VKS_TRY(vks_plan_bind_output(s->plan, 0, 0, vks_buffer_get_range(s->gradients), error));
    return vks_plan_bind_view(s->plan, 0, 0, s->view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                              error);
}

static vks_status paint(scene *s, vks_error *error) {
    const vks_image image = {s->frame.width, s->frame.height, VKS_TYPE_U8, 4, 0};
    const vks_buffer_desc desc = {sizeof desc,
                                  "pixels",
                                  4ULL * (uint32_t)(image.width * image.height),
                                  VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                  VKS_STAGING,
                                  NULL,
                                  0};
    VKS_TRY(vks_buffer_create(s->runner->context, &desc, &s->pixels, error));
    vks_trial_paint(vks_buffer_get_mapped(s->pixels), image, 0, 0);
    return vks_buffer_flush(s->pixels, 0, desc.size, error);
}

static vks_status record(const scene *s, VkCommandBuffer commands, vks_error *error) {
    const PFN_vkCmdPipelineBarrier barrier = s->runner->CmdPipelineBarrier;
    const PFN_vkCmdCopyBufferToImage copy = LOAD(s->runner, CmdCopyBufferToImage);
    VkImageMemoryBarrier change = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                   .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                   .image = s->image,
                                   .subresourceRange = whole_image};
    barrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL,
            0, NULL, 1, &change);
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = extent_of(s)};
    copy(commands, vks_buffer_get_range(s->pixels)->buffer, s->image, change.newLayout, 1, &region);
    change.srcAccessMask = change.dstAccessMask;
    change.dstAccessMask = VK_ACCESS_SHADER_READ_BIT;
    change.oldLayout = change.newLayout;
    change.newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0,
            NULL, 0, NULL, 1, &change);
    VKS_TRY(vks_plan_record(s->plan, 0, commands, error));
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_SHADER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
            &to_host, 0, NULL, 0, NULL);
    return VKS_OK;
}

static vks_status submit(scene *s, vks_error *error) {
    const vks_runner *runner = s->runner;
    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = runner->choice.compute_family};
    VkCommandPool pool = VK_NULL_HANDLE;
    VKS_TRY(VKS_CALL(runner, error, CreateCommandPool, runner->device, &pool_info, NULL, &pool));
    s->pool = pool;
    const VkCommandBufferAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1};
    VkCommandBuffer commands = NULL;
    VKS_TRY(
        VKS_CALL(runner, error, AllocateCommandBuffers, runner->device, &allocation, &commands));
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VKS_TRY(VKS_CALL(runner, error, BeginCommandBuffer, commands, &begin));
    VKS_TRY(record(s, commands, error));
    VKS_TRY(VKS_CALL(runner, error, EndCommandBuffer, commands));
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    VKS_TRY(VKS_CALL(runner, error, QueueSubmit, runner->compute_queue, 1, &info, VK_NULL_HANDLE));
    return VKS_CALL(runner, error, QueueWaitIdle, runner->compute_queue);
}

static vks_status run(scene *s, vks_trial *trial, vks_error *error) {
    VKS_TRY(vks_context_check(s->runner->context, error));
    VKS_TRY(create_image(s, error));
    VKS_TRY(create_plan(s, error));
    vks_trial_note_kernels(trial, s->plan);
    VKS_TRY(paint(s, error));
    VKS_TRY(submit(s, error));
    VKS_TRY(vks_buffer_invalidate(s->gradients, error));
    vks_trial_take_gradients(trial, vks_buffer_get_mapped(s->gradients), s->frame);
    return VKS_OK;
}

/* It has no YCbCr conversion, for which the runner's device lacks the feature. */
static vks_status create_sampler(vks_runner *runner, vks_error *error) {
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    VkSampler sampler = VK_NULL_HANDLE;
    VKS_TRY(CALL(runner, error, CreateSampler, &info, NULL, &sampler));
    runner->selftest_sampler = sampler;
    return VKS_OK;
}

vks_status vks_trial_run_view(vks_trial *trial, vks_frame frame, bool sampled, vks_error *error) {
    vks_runner *runner = trial->runner;
    if (sampled && !runner->selftest_sampler)
        VKS_TRY(create_sampler(runner, error));
    frame.ycbcr_sampler = sampled ? runner->selftest_sampler : VK_NULL_HANDLE;
    scene s = {.runner = runner, .frame = frame};
    const vks_status status = run(&s, trial, error);
    runner->DestroyCommandPool(runner->device, s.pool, NULL);
    vks_plan_destroy(s.plan);
    vks_buffer_destroy(s.pixels);
    vks_buffer_destroy(s.gradients);
    LOAD(runner, DestroyImageView)(runner->device, s.view, NULL);
    LOAD(runner, DestroyImage)(runner->device, s.image, NULL);
    LOAD(runner, FreeMemory)(runner->device, s.memory, NULL);
    return status;
}
