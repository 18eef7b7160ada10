#include "renderer.h"

static void create_pools(scene_renderer *renderer) {
    VkDevice device = renderer->gpu->device;
    const VkCommandPoolCreateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                              .flags =
                                                  VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                              .queueFamilyIndex = renderer->gpu->family};
    CHECK(vkCreateCommandPool(device, &commands, NULL, &renderer->command_pool));
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, FRAMES_IN_FLIGHT},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, FRAMES_IN_FLIGHT}};
    const VkDescriptorPoolCreateInfo descriptors = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = FRAMES_IN_FLIGHT,
        .poolSizeCount = COUNT(sizes),
        .pPoolSizes = sizes};
    CHECK(vkCreateDescriptorPool(device, &descriptors, NULL, &renderer->descriptor_pool));
}

static void create_slot(scene_renderer *renderer, uint32_t slot) {
    VkDevice device = renderer->gpu->device;
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = renderer->command_pool,
        .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(device, &commands, &renderer->commands[slot]));
    const VkDescriptorSetAllocateInfo set = {.sType =
                                                 VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                             .descriptorPool = renderer->descriptor_pool,
                                             .descriptorSetCount = 1,
                                             .pSetLayouts = &renderer->passes.set_layout};
    CHECK(vkAllocateDescriptorSets(device, &set, &renderer->inputs[slot]));
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                     .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    CHECK(vkCreateFence(device, &fence, NULL, &renderer->finished[slot]));
}

void renderer_create(scene_renderer *renderer, const gpu_device *gpu, VkFormat output_format,
                     VkImageLayout output_layout, uint32_t part_count) {
    *renderer = (scene_renderer){.gpu = gpu};
    passes_create(&renderer->passes, gpu->device, output_format, output_layout);
    detector_create(&renderer->detector, gpu, part_count);
    create_pools(renderer);
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++)
        create_slot(renderer, slot);
}

static void write_inputs(const scene_renderer *renderer, uint32_t slot) {
    const VkDescriptorImageInfo scene = {.imageView = renderer->targets[slot].view,
                                         .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkDescriptorBufferInfo boxes = {renderer->detector.boxes.buffer, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet writes[] = {
        {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .dstSet = renderer->inputs[slot],
         .dstBinding = 0,
         .descriptorCount = 1,
         .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
         .pImageInfo = &scene},
        {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .dstSet = renderer->inputs[slot],
         .dstBinding = 1,
         .descriptorCount = 1,
         .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
         .pBufferInfo = &boxes}};
    vkUpdateDescriptorSets(renderer->gpu->device, COUNT(writes), writes, 0, NULL);
}

void renderer_resize(scene_renderer *renderer, VkExtent2D size) {
    const gpu_device *gpu = renderer->gpu;
    CHECK(vkDeviceWaitIdle(gpu->device));
    renderer->size = size;
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++) {
        gpu_destroy_target(gpu, renderer->targets[slot]);
        renderer->targets[slot] = gpu_create_target(gpu, renderer->passes.scene, SCENE_FORMAT, size,
                                                    VK_IMAGE_USAGE_SAMPLED_BIT);
    }
    detector_set_targets(&renderer->detector, gpu, SCENE_FORMAT, size, renderer->targets);
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++)
        write_inputs(renderer, slot);
}

VkCommandBuffer renderer_begin(scene_renderer *renderer) {
    VkCommandBuffer commands = renderer->commands[renderer->slot];
    CHECK(vkWaitForFences(renderer->gpu->device, 1, &renderer->finished[renderer->slot], VK_TRUE,
                          UINT64_MAX));
    CHECK(vkResetCommandBuffer(commands, 0));
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    CHECK(vkBeginCommandBuffer(commands, &info));
    return commands;
}

void renderer_draw(scene_renderer *renderer, VkFramebuffer output, float seconds, bool detect) {
    const uint32_t slot = renderer->slot;
    VkCommandBuffer commands = renderer->commands[slot];
    people_detector *detector = &renderer->detector;
    const frame_constants frame = {(float)renderer->size.width, (float)renderer->size.height,
                                   seconds};

    passes_draw_scene(&renderer->passes, commands, renderer->targets[slot].framebuffer, frame);
    if (detect)
        detector_record(detector, commands, slot);
    passes_draw_output(&renderer->passes, commands, output, frame, renderer->inputs[slot],
                       detect && detector->has_boxes ? detector->boxes.buffer : VK_NULL_HANDLE);
}

void renderer_submit(scene_renderer *renderer, VkSemaphore wait, VkSemaphore signal) {
    const uint32_t slot = renderer->slot;
    const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = wait ? 1 : 0,
                               .pWaitSemaphores = &wait,
                               .pWaitDstStageMask = &drawing,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &renderer->commands[slot],
                               .signalSemaphoreCount = signal ? 1 : 0,
                               .pSignalSemaphores = &signal};
    CHECK(vkEndCommandBuffer(renderer->commands[slot]));
    CHECK(vkResetFences(renderer->gpu->device, 1, &renderer->finished[slot]));
    CHECK(vkQueueSubmit(renderer->gpu->queue, 1, &info, renderer->finished[slot]));
    renderer->slot = (slot + 1) % FRAMES_IN_FLIGHT;
}

void renderer_destroy(scene_renderer *renderer) {
    const gpu_device *gpu = renderer->gpu;
    CHECK(vkDeviceWaitIdle(gpu->device));
    detector_destroy(&renderer->detector, gpu);
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++) {
        gpu_destroy_target(gpu, renderer->targets[slot]);
        vkDestroyFence(gpu->device, renderer->finished[slot], NULL);
    }
    vkDestroyDescriptorPool(gpu->device, renderer->descriptor_pool, NULL);
    vkDestroyCommandPool(gpu->device, renderer->command_pool, NULL);
    passes_destroy(&renderer->passes, gpu->device);
}
