#include "selftest/direct.h"

#define CALL(runner, error, name, ...)                                                             \
    vks_check_vulkan((runner)->context,                                                            \
                     VKS_DIRECT_FUNCTION(runner, name)((runner)->device, __VA_ARGS__), "vk" #name, \
                     error)

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

vks_status vks_direct_begin(vks_direct *run, vks_trial *trial, const vks_plan_desc *desc,
                            vks_error *error) {
    const vks_runner *runner = run->runner;
    VKS_TRY(vks_plan_create(runner->context, desc, &run->plan, error));
    vks_trial_note_kernels(trial, run->plan);
    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = runner->choice.compute_family};
    VkCommandPool pool = VK_NULL_HANDLE;
    VKS_TRY(VKS_CALL(runner, error, CreateCommandPool, runner->device, &pool_info, NULL, &pool));
    run->pool = pool;
    const VkCommandBufferAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1};
    VKS_TRY(VKS_CALL(runner, error, AllocateCommandBuffers, runner->device, &allocation,
                     &run->commands));
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    return VKS_CALL(runner, error, BeginCommandBuffer, run->commands, &begin);
}

vks_status vks_direct_add_input(vks_direct *run, vks_image image, vks_error *error) {
    const vks_buffer_desc desc = {.struct_size = sizeof desc,
                                  .name = "input",
                                  .size = (VkDeviceSize)image.row_stride * (uint32_t)image.height,
                                  .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                  .placement = VKS_STAGING};
    VKS_TRY(vks_buffer_create(run->runner->context, &desc, &run->input, error));
    vks_trial_paint(vks_buffer_get_mapped(run->input), image, 0, 0);
    return vks_buffer_flush(run->input, 0, desc.size, error);
}

vks_status vks_direct_add_output(vks_direct *run, VkDeviceSize size, vks_error *error) {
    const vks_buffer_desc desc = {.struct_size = sizeof desc,
                                  .name = "output",
                                  .size = size,
                                  .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                  .placement = VKS_HOST_READ};
    return vks_buffer_create(run->runner->context, &desc, &run->output, error);
}

/* Handles go through locals, since a failed call may leave anything in its result. */
vks_status vks_direct_add_image(vks_direct *run, vks_size size, VkFormat format,
                                VkImageUsageFlags usage, vks_error *error) {
    run->whole =
        (VkBufferImageCopy){.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                            .imageExtent = {(uint32_t)size.width, (uint32_t)size.height, 1}};
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = run->whole.imageExtent,
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = usage};
    VkImage image = VK_NULL_HANDLE;
    VKS_TRY(CALL(run->runner, error, CreateImage, &info, NULL, &image));
    run->image = image;

    VkMemoryRequirements needs;
    VKS_DIRECT_FUNCTION(run->runner, GetImageMemoryRequirements)
    (run->runner->device, image, &needs);
    VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size};
    for (uint32_t types = needs.memoryTypeBits; types && types % 2 == 0; types /= 2)
        allocation.memoryTypeIndex++;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VKS_TRY(CALL(run->runner, error, AllocateMemory, &allocation, NULL, &memory));
    run->memory = memory;
    VKS_TRY(CALL(run->runner, error, BindImageMemory, image, memory, 0));

    const VkImageViewCreateInfo view_info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                             .image = image,
                                             .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                             .format = info.format,
                                             .subresourceRange = whole_image};
    VkImageView view = VK_NULL_HANDLE;
    VKS_TRY(CALL(run->runner, error, CreateImageView, &view_info, NULL, &view));
    run->view = view;
    return VKS_OK;
}

void vks_direct_change_layout(vks_direct *run, VkImageLayout layout) {
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkImageMemoryBarrier change = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                         .dstAccessMask =
                                             VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                         .oldLayout = run->layout,
                                         .newLayout = layout,
                                         .image = run->image,
                                         .subresourceRange = whole_image};
    run->runner->CmdPipelineBarrier(run->commands, all, all, 0, 0, NULL, 0, NULL, 1, &change);
    run->layout = layout;
}

vks_status vks_direct_finish(vks_direct *run, vks_error *error) {
    const vks_runner *runner = run->runner;
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_MEMORY_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    runner->CmdPipelineBarrier(run->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                               VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    VKS_TRY(VKS_CALL(runner, error, EndCommandBuffer, run->commands));
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &run->commands};
    VKS_TRY(VKS_CALL(runner, error, QueueSubmit, runner->compute_queue, 1, &info, VK_NULL_HANDLE));
    VKS_TRY(VKS_CALL(runner, error, QueueWaitIdle, runner->compute_queue));
    return vks_buffer_invalidate(run->output, error);
}

void vks_direct_free(vks_direct *run) {
    const vks_runner *runner = run->runner;
    runner->DestroyCommandPool(runner->device, run->pool, NULL);
    vks_plan_destroy(run->plan);
    vks_buffer_destroy(run->input);
    vks_buffer_destroy(run->output);
    VKS_DIRECT_FUNCTION(runner, DestroyImageView)(runner->device, run->view, NULL);
    VKS_DIRECT_FUNCTION(runner, DestroyImage)(runner->device, run->image, NULL);
    VKS_DIRECT_FUNCTION(runner, FreeMemory)(runner->device, run->memory, NULL);
}
