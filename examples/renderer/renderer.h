/* The frames in flight. Each is renderer_begin, renderer_draw and renderer_submit. */
#ifndef RENDERER_RENDERER_H
#define RENDERER_RENDERER_H

#include "detector.h"
#include "passes.h"

typedef struct scene_renderer {
    const gpu_device *gpu;
    render_passes passes;
    people_detector detector;
    VkCommandPool command_pool;
    VkDescriptorPool descriptor_pool;
    VkExtent2D size;

    uint32_t slot; /* Of the frame being recorded. */
    VkCommandBuffer commands[FRAMES_IN_FLIGHT];
    VkFence finished[FRAMES_IN_FLIGHT];
    VkDescriptorSet inputs[FRAMES_IN_FLIGHT];
    gpu_target targets[FRAMES_IN_FLIGHT];
} scene_renderer;

void renderer_create(scene_renderer *renderer, const gpu_device *gpu, VkFormat output_format,
                     VkImageLayout output_layout, uint32_t part_count);

/* Call it before the first frame too. It waits for the frames in flight. */
void renderer_resize(scene_renderer *renderer, VkExtent2D size);

/* Waits until the slot is free. Calling it again before renderer_submit drops the frame. */
VkCommandBuffer renderer_begin(scene_renderer *renderer);

void renderer_draw(scene_renderer *renderer, VkFramebuffer output, float seconds, bool detect);

/* The semaphores may be null. */
void renderer_submit(scene_renderer *renderer, VkSemaphore wait, VkSemaphore signal);

void renderer_destroy(scene_renderer *renderer);

#endif
