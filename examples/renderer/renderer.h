/* The frames in flight. Each is renderer_begin, renderer_draw_scene, game_begin_output, the end of
 * that pass, and renderer_submit. */
#ifndef RENDERER_RENDERER_H
#define RENDERER_RENDERER_H

#include "game.h"
#include "options.h"
#include "passes.h"

typedef struct frame_slot {
    VkCommandBuffer commands;
    VkFence finished;
    VkDescriptorSet inputs;
    gpu_target target;
    VkExtent2D target_size;
} frame_slot;

typedef struct scene_renderer {
    game_state game; /* First, so that a pointer to it leads here. */
    const gpu_device *gpu;
    bool dynamic;
    render_passes passes;
    VkCommandPool command_pool;
    VkDescriptorPool descriptor_pool;
    frame_slot slots[FRAMES_IN_FLIGHT];
    VkFramebuffer output;
} scene_renderer;

void renderer_create(scene_renderer *renderer, const gpu_device *gpu, VkFormat output_format,
                     VkImageLayout output_layout, const renderer_options *options);

/* Waits until the slot is free. Calling it again before renderer_submit drops the frame. */
VkCommandBuffer renderer_begin(scene_renderer *renderer);

/* `output` has `size`. A new size replaces only this slot's target, so it needs no wait. */
void renderer_draw_scene(scene_renderer *renderer, VkFramebuffer output, VkExtent2D size,
                         double seconds);

/* The semaphores may be null. */
void renderer_submit(scene_renderer *renderer, VkSemaphore wait, VkSemaphore signal);

void renderer_destroy(scene_renderer *renderer);

#endif
