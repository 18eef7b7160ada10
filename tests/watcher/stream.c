#include "watcher/stream.h"

shot shot_create(const test_image *image) {
    const picture_desc desc = {.size = {image->width, image->height},
                               .format = VK_FORMAT_R8_UNORM,
                               .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                               .texels = image->pixels,
                               .byte_count = image_bytes(image)};
    const VkExtent2D size = {(uint32_t)image->width, (uint32_t)image->height};
    return (shot){vks_view_frame(size, desc.format), picture_create(&desc)};
}

shot shot_of_photo(int32_t zoom, vks_rect at) {
    test_image image = image_create(at.width, at.height, 1);
    for (int32_t y = 0; y < zoom * host.photo.height; y++)
        for (int32_t x = 0; x < zoom * host.photo.width; x++)
            *image_at(&image, at.x + x, at.y + y) = *image_at(&host.photo, x / zoom, y / zoom);
    const shot made = shot_create(&image);
    image_free(&image);
    return made;
}

shot shot_of_whole_photo(int32_t zoom) {
    return shot_of_photo(zoom, (vks_rect){0, 0, zoom * host.photo.width, zoom * host.photo.height});
}

vks_watcher_desc stream_desc(vks_hog_desc *search) {
    *search = host_detection();
    search->drop_nested = false;
    vks_watcher_desc desc;
    vks_watcher_defaults(&desc, sizeof desc, NULL);
    desc.search = search;
    desc.frame = vks_view_frame(
        (VkExtent2D){(uint32_t)host.photo.width, (uint32_t)host.photo.height}, VK_FORMAT_R8_UNORM);
    return desc;
}

stream stream_create(vks_context *context, const vks_watcher_desc *desc) {
    stream frames = {.family = host.family};
    ASSERT_OK(vks_watcher_create(context, desc, &frames.watcher, &test_error));
    return frames;
}

static void free_slot(stream *frames, uint32_t slot) {
    if (frames->fences[slot])
        ASSERT_VK(vk.WaitForFences(host.device, 1, &frames->fences[slot], VK_TRUE, UINT64_MAX));
    vk.DestroyFence(host.device, frames->fences[slot], NULL);
    frames->fences[slot] = VK_NULL_HANDLE;
    host_commands_destroy(&frames->commands[slot]);
}

VkCommandBuffer stream_begin(stream *frames, uint32_t slot) {
    free_slot(frames, slot);
    frames->commands[slot] = host_begin_on(frames->family, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    return frames->commands[slot].buffer;
}

void stream_submit(stream *frames, uint32_t slot) {
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &frames->commands[slot].buffer};
    VkQueue queue;
    vk.GetDeviceQueue(host.device, frames->family, 0, &queue);
    ASSERT_VK(vk.EndCommandBuffer(frames->commands[slot].buffer));
    ASSERT_VK(vk.CreateFence(host.device, &fence, NULL, &frames->fences[slot]));
    ASSERT_VK(vk.QueueSubmit(queue, 1, &info, frames->fences[slot]));
}

VkCommandBuffer stream_record(stream *frames, uint32_t slot, const shot *view, double seconds) {
    VkCommandBuffer commands = stream_begin(frames, slot);
    ASSERT_OK(vks_watcher_record(frames->watcher, slot, commands, &view->frame, view->picture.view,
                                 seconds, &frames->tracking, &test_error));
    return commands;
}

void stream_run(stream *frames, uint32_t slot, const shot *view, double seconds) {
    stream_record(frames, slot, view, seconds);
    stream_submit(frames, slot);
}

void stream_destroy(stream *frames) {
    for (uint32_t slot = 0; slot < STREAM_SLOTS; slot++)
        free_slot(frames, slot);
    vks_watcher_destroy(frames->watcher);
}

void assert_boxes(const vks_detections *found, const vks_box_list *plain, int32_t zoom, int32_t x,
                  int32_t y) {
    assert_non_null(found);
    assert_true(plain->count > 1);
    assert_int_equal(found->count, plain->count);
    assert_int_equal(found->list->count, plain->count);
    for (uint32_t i = 0; i < found->count; i++) {
        vks_box box = vks_boxes(plain)[i];
        box.x = zoom * box.x + x;
        box.y = zoom * box.y + y;
        box.width *= zoom;
        box.height *= zoom;
        assert_memory_equal(&found->boxes[i], &box, sizeof box);
    }
}
