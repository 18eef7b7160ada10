/* What the host hands to shaders/ops/edges/. */
#ifndef VKS_EDGES_INTERFACE_H
#define VKS_EDGES_INTERFACE_H

#include <vksight/base.h>

/* For all three passes. */
typedef struct vks_canny_push {
    vks_size size, tiles;
    uint32_t source_stride, last_source_word;
    uint32_t target_words; /* Of each row. */
} vks_canny_push;

typedef struct vks_canny_constants {
    uint32_t l2; /* Only ridges.comp has it. */
} vks_canny_constants;

/* Thresholds as whole numbers, for |dx| + |dy| and for dx^2 + dy^2. */
typedef struct vks_canny_values {
    struct {
        int32_t low, high, padding[2];
    } thresholds[2];
} vks_canny_values;

#endif
