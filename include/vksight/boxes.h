/* The layout of a detector's output buffer: a vks_box_list, and straight after it the boxes, best
 * score first. boxes.glsl declares the same for shaders. Needs no Vulkan. */
#ifndef VKSIGHT_BOXES_H
#define VKSIGHT_BOXES_H

#include <vksight/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_box {
    int32_t x, y, width, height; /* In pixels of the upright frame. */
    float score;
    uint32_t model; /* The index of the model that found it. */
    uint32_t level; /* The pyramid level of its best window. */
    /* Hits averaged into it by VKS_GROUP_OPENCV; otherwise 1. For a dlib model, 1 plus the index of
     * the filter that fired. */
    uint32_t members;
} vks_box;

typedef struct vks_box_list {
    /* These four are a VkDrawIndirectCommand that draws one instance for each box. */
    uint32_t vertex_count;
    uint32_t count; /* The number of boxes. */
    uint32_t first_vertex, first_instance;

    uint32_t hit_count; /* Windows that reached the threshold, kept or not. */
    uint32_t truncated; /* 1 if hit_count exceeded max_hits, so that only the strongest counted. */
    uint32_t reserved[2];
} vks_box_list;

/* The `count` boxes that follow `list`. */
static inline const vks_box *vks_boxes(const vks_box_list *list) {
    return (const vks_box *)(list + 1);
}

typedef enum vks_grouping {
    VKS_GROUP_NMS = 0,    /* Greedy suppression of overlapping boxes. A lone hit is kept. */
    VKS_GROUP_OPENCV = 1, /* cv::HOGDescriptor's clusters. */
    VKS_GROUP_NONE = 2    /* Every hit. */
} vks_grouping;

#ifdef __cplusplus
}
#endif
#endif
