/* What the host hands to shaders/ops/pyramid/. */
#ifndef VKS_PYRAMID_INTERFACE_H
#define VKS_PYRAMID_INTERFACE_H

#include <stdint.h>

/* For both directions. Offsets, strides and sizes are in bytes. */
typedef struct vks_pyramid_push {
    int32_t width, height; /* Of the source. */
    uint32_t source_offset, source_stride, target_offset, target_stride, target_row_size;
    /* A lane takes `lane_rows` rows of one chunk of columns, of the smaller level. */
    uint32_t chunks_across, lane_rows;
} vks_pyramid_push;

typedef struct vks_pyramid_constants {
    uint32_t channels;
    uint32_t pixels; /* The columns of a chunk. */
} vks_pyramid_constants;

#endif
