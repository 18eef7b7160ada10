/* The two render passes. The scene pass draws the figures into a colour target. The output pass
 * copies that to the screen and draws the boxes over it. */
#ifndef RENDERER_PASSES_H
#define RENDERER_PASSES_H

#include "gpu.h"

#define SCENE_FORMAT VK_FORMAT_R8G8B8A8_SRGB

/* As in shaders/passes/frame.glsl. */
typedef struct frame_constants {
    float width, height, seconds;
} frame_constants;

typedef struct render_passes {
    VkRenderPass scene, output;
    VkSampler sampler;
    VkDescriptorSetLayout set_layout; /* Binding 0 is the scene's target, and 1 the boxes. */
    VkPipelineLayout layout;
    VkPipeline backdrop, limbs, copy, boxes;
} render_passes;

void passes_create(render_passes *passes, VkDevice device, VkFormat output_format,
                   VkImageLayout output_layout);

/* Leaves the target in SHADER_READ_ONLY_OPTIMAL, visible to fragment and compute shaders. */
void passes_draw_scene(const render_passes *passes, VkCommandBuffer commands, VkFramebuffer target,
                       frame_constants frame);

/* With null `boxes`, draws no overlay. */
void passes_draw_output(const render_passes *passes, VkCommandBuffer commands, VkFramebuffer target,
                        frame_constants frame, VkDescriptorSet inputs, VkBuffer boxes);

void passes_destroy(render_passes *passes, VkDevice device);

#endif
