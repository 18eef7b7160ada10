#include "gpu/picture.h"

#include <stdlib.h>
#include <string.h>

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static void upload(const picture_desc *desc, VkImage image) {
    const uint32_t width = (uint32_t)desc->size.width, height = (uint32_t)desc->size.height;
    const host_buffer staging = host_buffer_create(desc->byte_count);
    memcpy(staging.bytes, desc->texels, desc->byte_count);
    const host_commands commands = host_begin();
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                    .image = image,
                                    .subresourceRange = whole_image};
    vk.CmdPipelineBarrier(commands.buffer, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                          VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    const VkBufferImageCopy planes[] = {
        {.imageSubresource = {.aspectMask = desc->conversion ? VK_IMAGE_ASPECT_PLANE_0_BIT
                                                             : VK_IMAGE_ASPECT_COLOR_BIT,
                              .layerCount = 1},
         .imageExtent = {width, height, 1}},
        {.bufferOffset = width * height,
         .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_PLANE_1_BIT, .layerCount = 1},
         .imageExtent = {width / 2, height / 2, 1}}};
    vk.CmdCopyBufferToImage(commands.buffer, staging.range.buffer, image, barrier.newLayout,
                            desc->conversion ? 2 : 1, planes);
    barrier.srcAccessMask = barrier.dstAccessMask;
    barrier.dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
    barrier.oldLayout = barrier.newLayout;
    barrier.newLayout = desc->layout;
    vk.CmdPipelineBarrier(commands.buffer, VK_PIPELINE_STAGE_TRANSFER_BIT,
                          VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    host_finish(&commands);
    host_buffer_destroy(&staging);
}

host_picture picture_create(const picture_desc *desc) {
    host_picture picture;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = desc->format,
        .extent = {(uint32_t)desc->size.width, (uint32_t)desc->size.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = desc->samples ? desc->samples : VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | desc->usage};
    ASSERT_VK(vk.CreateImage(host.device, &info, NULL, &picture.image));
    VkMemoryRequirements needs;
    vk.GetImageMemoryRequirements(host.device, picture.image, &needs);
    const VkMemoryAllocateInfo memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = vulkan_memory_type(host.physical_device, needs.memoryTypeBits, LOCAL)};
    ASSERT_VK(vk.AllocateMemory(host.device, &memory, NULL, &picture.memory));
    ASSERT_VK(vk.BindImageMemory(host.device, picture.image, picture.memory, 0));
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .pNext = desc->conversion,
                                  .image = picture.image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = desc->format,
                                  .subresourceRange = whole_image};
    if (desc->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)
        view.subresourceRange.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT;
    ASSERT_VK(vk.CreateImageView(host.device, &view, NULL, &picture.view));
    if (desc->texels)
        upload(desc, picture.image);
    return picture;
}

void picture_destroy(const host_picture *picture) {
    vk.DestroyImageView(host.device, picture->view, NULL);
    vk.DestroyImage(host.device, picture->image, NULL);
    vk.FreeMemory(host.device, picture->memory, NULL);
}

void assert_view_matches(const vks_hog_desc *desc, const picture_desc *picture,
                         const vks_hog_desc *plain, const void *pixels) {
    uint8_t *expected = host_result(plain, pixels);
    const host_picture source = picture_create(picture);
    const host_plan plan = host_plan_create(host.context, &desc->base, NULL);
    ASSERT_OK(vks_plan_bind_view(plan.plan, 0, 0, source.view, picture->layout, &test_error));
    const uint8_t *actual = host_plan_run(&plan, 0);
    for (size_t i = 0; i < plan.info->outputs[0].size; i++)
        if (actual[i] != expected[i])
            FAIL("VkFormat %d, turned by %u: the output differs from byte %zu", picture->format,
                 desc->frame.rotation, i);
    host_plan_destroy(&plan);
    picture_destroy(&source);
    free(expected);
}
