/* What the host hands to shaders/ops/corners/. */
#ifndef VKS_CORNERS_INTERFACE_H
#define VKS_CORNERS_INTERFACE_H

#include <vksight/base.h>

/* ORB has the same. */
typedef struct vks_fast_values {
    uint32_t threshold;
    uint32_t padding[3];
} vks_fast_values;

typedef struct vks_fast_score_push {
    vks_size size;
    uint32_t stride;    /* In bytes. */
    uint32_t map_pitch; /* In words. */
    uint32_t tiles_across, suppress;
} vks_fast_score_push;

typedef struct vks_fast_list_push {
    uint32_t width, height, map_pitch, capacity;
} vks_fast_list_push;

#endif
