#include "watcher/canvas.h"

#define COLOUR_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define DEPTH_FORMAT VK_FORMAT_D16_UNORM
#define FUNCTION(name) ((PFN_##name)vk.GetInstanceProcAddr(host.instance, #name))

static const VkRect2D area = {.extent = {CANVAS_WIDTH, CANVAS_HEIGHT}};

static host_picture create_attachment(VkFormat format, VkSampleCountFlagBits samples) {
    const picture_desc desc = {.size = {CANVAS_WIDTH, CANVAS_HEIGHT},
                               .format = format,
                               .samples = samples,
                               .usage = format == DEPTH_FORMAT
                                            ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                            : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                  VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    return picture_create(&desc);
}

static void create_pass(canvas *target) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkAttachmentDescription attachment = {.format = COLOUR_FORMAT,
                                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                                .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                .initialLayout = layout,
                                                .finalLayout = layout};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &(VkAttachmentReference){0, layout}};
    const VkRenderPassCreateInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 1,
                                         .pAttachments = &attachment,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass};
    ASSERT_VK(vk.CreateRenderPass(host.device, &pass, NULL, &target->pass));
    const VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 .renderPass = target->pass,
                                                 .attachmentCount = 1,
                                                 .pAttachments = &target->colour.view,
                                                 .width = CANVAS_WIDTH,
                                                 .height = CANVAS_HEIGHT,
                                                 .layers = 1};
    ASSERT_VK(vk.CreateFramebuffer(host.device, &framebuffer, NULL, &target->framebuffer));
}

canvas canvas_create(bool dynamic, vks_overlay_desc *desc) {
    canvas target = {.colour = create_attachment(COLOUR_FORMAT, VK_SAMPLE_COUNT_1_BIT),
                     .pixels = host_buffer_create(4 * CANVAS_WIDTH * CANVAS_HEIGHT)};
    vks_overlay_defaults(desc, sizeof *desc);
    if (!dynamic) {
        create_pass(&target);
        desc->render_pass = target.pass;
        return target;
    }
    desc->colour_format = COLOUR_FORMAT;
    desc->depth_format = DEPTH_FORMAT;
    desc->samples = VK_SAMPLE_COUNT_4_BIT;
    target.samples = create_attachment(COLOUR_FORMAT, desc->samples);
    target.depth = create_attachment(DEPTH_FORMAT, desc->samples);
    return target;
}

/* It names the stages of attachments and copies alone, so that it orders none of vksight's work. */
static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                          VkImageLayout to) {
    const bool depth = to == VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    const VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkImageMemoryBarrier change = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = {depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0,
                             1}};
    vk.CmdPipelineBarrier(commands, stages, stages, 0, 0, NULL, 0, NULL, 1, &change);
}

/* The depth is cleared to 0, so a depth test would hide all lines. */
static void begin_rendering(const canvas *target, VkCommandBuffer commands) {
    const VkRenderingAttachmentInfo colour = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = target->samples.view,
        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT,
        .resolveImageView = target->colour.view,
        .resolveImageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingAttachmentInfo depth = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = target->depth.view,
                                             .imageLayout =
                                                 VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = area,
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &colour,
                                  .pDepthAttachment = &depth};
    change_layout(commands, target->samples.image, VK_IMAGE_LAYOUT_UNDEFINED, colour.imageLayout);
    change_layout(commands, target->depth.image, VK_IMAGE_LAYOUT_UNDEFINED, depth.imageLayout);
    FUNCTION(vkCmdBeginRendering)(commands, &info);
}

void canvas_begin(const canvas *target, VkCommandBuffer commands) {
    const VkRenderPassBeginInfo begin = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, target->pass, target->framebuffer, area, 1,
        &(VkClearValue){.color.float32 = {0}}};
    change_layout(commands, target->colour.image, VK_IMAGE_LAYOUT_UNDEFINED,
                  VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    if (target->pass)
        vk.CmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    else
        begin_rendering(target, commands);
}

void canvas_end(const canvas *target, VkCommandBuffer commands) {
    (target->pass ? vk.CmdEndRenderPass : FUNCTION(vkCmdEndRendering))(commands);
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    change_layout(commands, target->colour.image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, source);
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {CANVAS_WIDTH, CANVAS_HEIGHT, 1}};
    vk.CmdCopyImageToBuffer(commands, target->colour.image, source, target->pixels.range.buffer, 1,
                            &whole);
    const VkMemoryBarrier copied = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                    VK_ACCESS_TRANSFER_WRITE_BIT,
                                    VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
    vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                          VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1,
                          &copied, 0, NULL, 0, NULL);
}

void canvas_destroy(const canvas *target) {
    vk.DestroyFramebuffer(host.device, target->framebuffer, NULL);
    vk.DestroyRenderPass(host.device, target->pass, NULL);
    picture_destroy(&target->colour);
    picture_destroy(&target->samples);
    picture_destroy(&target->depth);
    host_buffer_destroy(&target->pixels);
}
