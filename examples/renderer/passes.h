/* The two render passes. The scene pass draws the figures into a colour target. The output pass
 * stretches that over the screen. */
#ifndef RENDERER_PASSES_H
#define RENDERER_PASSES_H

#include "gpu.h"

#define SCENE_FORMAT VK_FORMAT_R8G8B8A8_SRGB

/* As in shaders/frame.glsl. */
typedef struct frame_constants {
    float width, height, seconds;
} frame_constants;

typedef struct render_passes {
    VkRenderPass scene, output;
    VkSampler sampler;
    VkDescriptorSetLayout set_layout; /* Binding 0 is the scene's target. */
    VkPipelineLayout layout;
    VkPipeline backdrop, limbs, copy;
} render_passes;

void passes_create(render_passes *passes, VkDevice device, VkFormat output_format,
                   VkImageLayout output_layout);

/* Leaves the target in SHADER_READ_ONLY_OPTIMAL, visible to fragment shaders. */
void passes_draw_scene(const render_passes *passes, VkCommandBuffer commands, VkFramebuffer target,
                       frame_constants frame);

/* Leaves the pass open, for what is drawn over the scene. */
void passes_begin_output(const render_passes *passes, VkCommandBuffer commands,
                         VkFramebuffer target, VkExtent2D size, frame_constants frame,
                         VkDescriptorSet inputs);

void passes_destroy(render_passes *passes, VkDevice device);

#endif
