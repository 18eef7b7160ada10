/* All that the renderer has to do with vksight. */
#ifndef RENDERER_DETECTOR_H
#define RENDERER_DETECTOR_H

#include "gpu.h"

#include <vksight/hog.h>

typedef struct people_detector {
    vks_context *context;
    vks_plan *plan;
    gpu_buffer boxes; /* The latest result: a vks_box_list and its boxes. */
    uint32_t part_count, next_part;
    bool has_boxes;
} people_detector;

/* One detection is spread over `part_count` frames. */
void detector_create(people_detector *detector, const gpu_device *gpu, uint32_t part_count);

/* Call it before the first frame and after a resize, with no frame in flight. */
void detector_set_targets(people_detector *detector, const gpu_device *gpu, VkFormat format,
                          VkExtent2D size, const gpu_target targets[FRAMES_IN_FLIGHT]);

/* The slot's target must be in SHADER_READ_ONLY_OPTIMAL, and visible to compute shaders. */
void detector_record(people_detector *detector, VkCommandBuffer commands, uint32_t slot);

void detector_destroy(people_detector *detector, const gpu_device *gpu);

#endif
