#include "detector.h"

enum { OUTLINE_VERTICES = 10 };

void detector_create(people_detector *detector, const gpu_device *gpu, uint32_t part_count) {
    vks_context_desc desc;
    vks_context_defaults(&desc, sizeof desc);
    desc.instance = gpu->instance;
    desc.physical_device = gpu->physical;
    desc.device = gpu->device;
    desc.get_instance_proc_addr = vkGetInstanceProcAddr;
    desc.debug_utils = true;

    *detector = (people_detector){.part_count = part_count};
    vks_error error;
    if (vks_context_create(&desc, &detector->context, &error))
        fail(error.message);
}

void detector_set_targets(people_detector *detector, const gpu_device *gpu, VkFormat format,
                          VkExtent2D size, const gpu_target targets[FRAMES_IN_FLIGHT]) {
    vks_plan_destroy(detector->plan);
    gpu_destroy_buffer(gpu, detector->boxes);
    detector->next_part = 0;
    detector->has_boxes = false;

    vks_hog_desc hog;
    vks_hog_detect_defaults(&hog, sizeof hog, vks_model_people());
    hog.frame = (vks_frame){.width = (int32_t)size.width,
                            .height = (int32_t)size.height,
                            .format = VKS_FORMAT_IMAGE_VIEW,
                            .view_format = format};
    hog.base.slot_count = FRAMES_IN_FLIGHT;
    hog.part_count = detector->part_count;
    hog.vertex_count = OUTLINE_VERTICES;
    hog.thresholds[0] = 1.5f; /* Drawn figures score higher than photographed ones. */
    vks_error error;
    if (vks_plan_create(detector->context, &hog.base, &detector->plan, &error))
        fail(error.message);

    const VkDeviceSize bytes = vks_plan_get_info(detector->plan)->outputs[0].size;
    detector->boxes = gpu_create_buffer(
        gpu, bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
        VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const VkDescriptorBufferInfo output = {detector->boxes.buffer, 0, bytes};
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++)
        if (vks_plan_bind_view(detector->plan, slot, 0, targets[slot].view,
                               VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, &error) ||
            vks_plan_bind_output(detector->plan, slot, 0, &output, &error))
            fail(error.message);
}

void detector_record(people_detector *detector, VkCommandBuffer commands, uint32_t slot) {
    const VkPipelineStageFlags overlay =
        VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT;
    const bool writes_boxes = detector->next_part + 1 == detector->part_count;

    /* The slots share one buffer of boxes, from which the previous frame may still be drawing. */
    if (writes_boxes)
        gpu_barrier(commands, overlay, 0, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0);
    vks_error error;
    if (vks_plan_record_part(detector->plan, slot, detector->next_part, commands, &error))
        fail(error.message);
    if (writes_boxes)
        gpu_barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
                    overlay, VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT);

    detector->has_boxes |= writes_boxes;
    detector->next_part = writes_boxes ? 0 : detector->next_part + 1;
}

void detector_destroy(people_detector *detector, const gpu_device *gpu) {
    vks_plan_destroy(detector->plan);
    gpu_destroy_buffer(gpu, detector->boxes);
    vks_context_destroy(detector->context);
}
