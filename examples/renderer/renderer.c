#include "renderer.h"

#include <math.h>

static void create_pools(scene_renderer *renderer) {
    VkDevice device = renderer->gpu->device;
    const VkCommandPoolCreateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                              .flags =
                                                  VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                              .queueFamilyIndex = renderer->gpu->family};
    CHECK(vkCreateCommandPool(device, &commands, NULL, &renderer->command_pool));
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, FRAMES_IN_FLIGHT};
    const VkDescriptorPoolCreateInfo descriptors = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = FRAMES_IN_FLIGHT,
        .poolSizeCount = 1,
        .pPoolSizes = &size};
    CHECK(vkCreateDescriptorPool(device, &descriptors, NULL, &renderer->descriptor_pool));
}

static void create_slot(const scene_renderer *renderer, frame_slot *slot) {
    VkDevice device = renderer->gpu->device;
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = renderer->command_pool,
        .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(device, &commands, &slot->commands));
    const VkDescriptorSetAllocateInfo set = {.sType =
                                                 VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                             .descriptorPool = renderer->descriptor_pool,
                                             .descriptorSetCount = 1,
                                             .pSetLayouts = &renderer->passes.set_layout};
    CHECK(vkAllocateDescriptorSets(device, &set, &slot->inputs));
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                     .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    CHECK(vkCreateFence(device, &fence, NULL, &slot->finished));
}

void renderer_create(scene_renderer *renderer, const gpu_device *gpu, VkFormat output_format,
                     VkImageLayout output_layout, const renderer_options *options) {
    *renderer = (scene_renderer){.gpu = gpu, .dynamic = options->dynamic};
    passes_create(&renderer->passes, gpu->device, output_format, output_layout);
    create_pools(renderer);
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++)
        create_slot(renderer, &renderer->slots[slot]);
    renderer->game = (game_state){.instance = gpu->instance,
                                  .physical_device = gpu->physical,
                                  .fast_paths = gpu->fast_paths,
                                  .device = gpu->device,
                                  .queue = gpu->queue,
                                  .output_pass = renderer->passes.output,
                                  .parts = options->parts,
                                  .size = options->size,
                                  .format = SCENE_FORMAT};
}

static void resize_target(const scene_renderer *renderer, frame_slot *slot, VkExtent2D size) {
    gpu_destroy_target(renderer->gpu, slot->target);
    slot->target = gpu_create_target(renderer->gpu, renderer->passes.scene, SCENE_FORMAT, size,
                                     VK_IMAGE_USAGE_SAMPLED_BIT);
    slot->target_size = size;
    const VkDescriptorImageInfo scene = {.imageView = slot->target.view,
                                         .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = slot->inputs,
                                        .descriptorCount = 1,
                                        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                        .pImageInfo = &scene};
    vkUpdateDescriptorSets(renderer->gpu->device, 1, &write, 0, NULL);
}

VkCommandBuffer renderer_begin(scene_renderer *renderer) {
    const frame_slot *slot = &renderer->slots[renderer->game.slot];
    CHECK(vkWaitForFences(renderer->gpu->device, 1, &slot->finished, VK_TRUE, UINT64_MAX));
    CHECK(vkResetCommandBuffer(slot->commands, 0));
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    CHECK(vkBeginCommandBuffer(slot->commands, &info));
    renderer->game.commands = slot->commands;
    return slot->commands;
}

static frame_constants constants_of(const game_state *game) {
    return (frame_constants){(float)game->size.width, (float)game->size.height,
                             (float)game->seconds};
}

void renderer_draw_scene(scene_renderer *renderer, VkFramebuffer output, VkExtent2D size,
                         double seconds) {
    game_state *game = &renderer->game;
    frame_slot *slot = &renderer->slots[game->slot];
    if (size.width != slot->target_size.width || size.height != slot->target_size.height)
        resize_target(renderer, slot, size);
    const double share = renderer->dynamic ? 0.75 + 0.25 * cos(9 * seconds) : 1;
    game->size =
        (VkExtent2D){(uint32_t)ceil(size.width * share), (uint32_t)ceil(size.height * share)};
    game->view = slot->target.view;
    game->screen = (VkRect2D){.extent = size};
    game->seconds = seconds;
    renderer->output = output;
    passes_draw_scene(&renderer->passes, game->commands, slot->target.framebuffer,
                      constants_of(game));
}

void game_begin_output(game_state *game) {
    const scene_renderer *renderer = (const scene_renderer *)game;
    passes_begin_output(&renderer->passes, game->commands, renderer->output, game->screen.extent,
                        constants_of(game), renderer->slots[game->slot].inputs);
}

void renderer_submit(scene_renderer *renderer, VkSemaphore wait, VkSemaphore signal) {
    const frame_slot *slot = &renderer->slots[renderer->game.slot];
    const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = wait ? 1 : 0,
                               .pWaitSemaphores = &wait,
                               .pWaitDstStageMask = &drawing,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &slot->commands,
                               .signalSemaphoreCount = signal ? 1 : 0,
                               .pSignalSemaphores = &signal};
    CHECK(vkEndCommandBuffer(slot->commands));
    CHECK(vkResetFences(renderer->gpu->device, 1, &slot->finished));
    CHECK(vkQueueSubmit(renderer->gpu->queue, 1, &info, slot->finished));
    renderer->game.slot = (renderer->game.slot + 1) % FRAMES_IN_FLIGHT;
}

void renderer_destroy(scene_renderer *renderer) {
    const gpu_device *gpu = renderer->gpu;
    CHECK(vkDeviceWaitIdle(gpu->device));
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++) {
        gpu_destroy_target(gpu, renderer->slots[slot].target);
        vkDestroyFence(gpu->device, renderer->slots[slot].finished, NULL);
    }
    vkDestroyDescriptorPool(gpu->device, renderer->descriptor_pool, NULL);
    vkDestroyCommandPool(gpu->device, renderer->command_pool, NULL);
    passes_destroy(&renderer->passes, gpu->device);
}
