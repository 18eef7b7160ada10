/* The overlay's public calls. */
#include "overlay/overlay.h"

#include <float.h>
#include <math.h>

/* The default line is this share of the area's height: 4 pixels at 1080p. */
static const float line_share = 1.0f / 270, thinnest_line = 2;

void vks_overlay_defaults(vks_overlay_desc *desc, size_t size) {
    const vks_overlay_desc defaults = {.samples = VK_SAMPLE_COUNT_1_BIT};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status read_desc(const vks_context *context, const vks_overlay_desc *given,
                            vks_overlay_desc *desc, vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_overlay_desc, colour);
    VKS_TRY(vks_read_desc(&type, given, desc, error));
    if (!desc->render_pass == !desc->colour_format)
        return VKS_INVALID(error,
                           "give either render_pass, or colour_format for dynamic rendering");
    const uint32_t samples = desc->samples;
    if ((samples & (samples - 1)) ||
        !(samples & context->properties.limits.framebufferColorSampleCounts))
        return VKS_INVALID(error, "samples is %u; it must be a count that the device draws with",
                           samples);
    for (size_t i = 0; i < VKS_COUNT(desc->colour); i++)
        VKS_TRY(vks_check_between("colour", desc->colour[i], -FLT_MAX, FLT_MAX, error));
    return vks_check_between("line_width", desc->line_width, 0, FLT_MAX, error);
}

vks_status vks_overlay_create(const vks_watcher *watcher, const vks_overlay_desc *desc,
                              vks_overlay **overlay, vks_error *error) {
    VKS_REQUIRE(error, overlay);
    *overlay = NULL;
    VKS_REQUIRE(error, watcher);
    VKS_TRY(vks_context_check(watcher->context, error));
    vks_overlay_desc whole;
    VKS_TRY(read_desc(watcher->context, desc, &whole, error));
    vks_overlay *created = vks_host_allocate(&watcher->context->host, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    *created = (vks_overlay){.context = watcher->context, .watcher = watcher, .desc = whole};
    const vks_status status = vks_create_overlay_pipelines(created, error);
    if (status == VKS_OK)
        *overlay = created;
    else
        vks_overlay_destroy(created);
    return status;
}

vks_status vks_overlay_open(const vks_watcher *watcher, VkRenderPass render_pass,
                            vks_overlay **overlay, vks_error *error) {
    vks_overlay_desc desc;
    vks_overlay_defaults(&desc, sizeof desc);
    desc.render_pass = render_pass;
    return vks_overlay_create(watcher, &desc, overlay, error);
}

/* For boxes that start at the corner of a picture's region, and have `scale` of its pixels for each
 * of their own. */
static vks_overlay_push make_push(const vks_overlay *overlay, VkExtent2D area, vks_size picture,
                                  vks_rect region, float scale) {
    const float width = (float)area.width, height = (float)area.height;
    const float across = width / (float)picture.width, down = height / (float)picture.height;
    vks_overlay_push push = {.bounds = {(float)region.x * across, (float)region.y * down,
                                        (float)(region.x + region.width) * across,
                                        (float)(region.y + region.height) * down},
                             .scale = {scale * across, scale * down},
                             .area_size = {width, height},
                             .line_width = overlay->desc.line_width};
    if (push.line_width == 0)
        push.line_width = fmaxf(roundf(height * line_share), thinnest_line);
    memcpy(push.fixed_colour, overlay->desc.colour, sizeof push.fixed_colour);
    return push;
}

static void send(const vks_overlay *overlay, VkCommandBuffer commands,
                 const vks_overlay_push *push) {
    overlay->context->vk.CmdPushConstants(commands, overlay->layout, VK_SHADER_STAGE_VERTEX_BIT, 0,
                                          sizeof *push, push);
}

static void draw_tracks(const vks_overlay *overlay, VkCommandBuffer commands, VkExtent2D area) {
    const vks_tracking *tracking = &overlay->watcher->tracking;
    const vks_size size = tracking->frame_size;
    if (tracking->count == 0)
        return;
    vks_overlay_push push =
        make_push(overlay, area, size, (vks_rect){0, 0, size.width, size.height}, 1);
    for (uint32_t i = 0; i < tracking->count; i++) {
        const vks_timed_track *track = &tracking->tracks[i];
        memcpy(push.track, (float[]){track->x, track->y, track->width, track->height},
               sizeof push.track);
        push.id = track->id;
        send(overlay, commands, &push);
        overlay->CmdDraw(commands, VKS_OUTLINE_VERTICES, 1, 0, 0);
    }
}

static void draw_boxes(const vks_overlay *overlay, VkCommandBuffer commands, VkExtent2D area) {
    const vks_result *result = overlay->watcher->newest;
    if (!result)
        return;
    const vks_picture *picture = &result->picture;
    vks_overlay_push push =
        make_push(overlay, area, picture->size, picture->region, (float)picture->scale);
    memcpy(push.thresholds, overlay->watcher->findings.scale.thresholds, sizeof push.thresholds);
    send(overlay, commands, &push);
    VkBuffer list = vks_buffer_get_range(result->list)->buffer;
    overlay->CmdBindVertexBuffers(commands, 0, 1, &list, &(VkDeviceSize){sizeof(vks_box_list)});
    overlay->CmdDrawIndirect(commands, list, 0, 1, 0);
}

static vks_status check_area(const vks_context *context, VkRect2D area, vks_error *error) {
    const uint32_t *most = context->properties.limits.maxViewportDimensions;
    VKS_TRY(vks_check_range("area.extent.width", area.extent.width, 1, most[0], error));
    VKS_TRY(vks_check_range("area.extent.height", area.extent.height, 1, most[1], error));
    VKS_TRY(vks_check_range("area.offset.x", area.offset.x, 0, most[0] - area.extent.width, error));
    return vks_check_range("area.offset.y", area.offset.y, 0, most[1] - area.extent.height, error);
}

vks_status vks_overlay_draw(const vks_overlay *overlay, VkCommandBuffer commands,
                            vks_overlay_content content, VkRect2D area, vks_error *error) {
    VKS_REQUIRE(error, overlay);
    VKS_TRY(vks_context_check(overlay->context, error));
    VKS_REQUIRE(error, commands);
    VKS_TRY(vks_check_range("content", content, VKS_OVERLAY_TRACKS, VKS_OVERLAY_BOXES, error));
    VKS_TRY(check_area(overlay->context, area, error));
    const VkViewport viewport = {(float)area.offset.x,
                                 (float)area.offset.y,
                                 (float)area.extent.width,
                                 (float)area.extent.height,
                                 0,
                                 1};
    overlay->context->vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                         overlay->pipelines[content]);
    overlay->CmdSetViewport(commands, 0, 1, &viewport);
    overlay->CmdSetScissor(commands, 0, 1, &area);
    (content == VKS_OVERLAY_TRACKS ? draw_tracks : draw_boxes)(overlay, commands, area.extent);
    return VKS_OK;
}

void vks_overlay_destroy(vks_overlay *overlay) {
    if (!overlay)
        return;
    vks_destroy_overlay_pipelines(overlay);
    vks_host_free(&overlay->context->host, overlay);
}
