/* What the host hands to shaders/ops/reduce/. */
#ifndef VKS_REDUCE_INTERFACE_H
#define VKS_REDUCE_INTERFACE_H

#include <stdint.h>

typedef struct vks_reduce_rows_push {
    uint32_t width, height, source_stride, mask_stride, row_quads; /* VKS_MASKED_PUSH */
    uint32_t team;                                                 /* The lanes of a row. */
    /* Those of them that take quads in turn. With a multiple of 3, no slot changes its channel. */
    uint32_t walkers;
    uint32_t merged; /* The lanes that give one partial result. */
} vks_reduce_rows_push;

typedef struct vks_reduce_columns_push {
    uint32_t width, height, source_stride, mask_stride, row_quads; /* VKS_MASKED_PUSH */
    uint32_t groups_across, slab_rows; /* A workgroup takes 8 quads of a slab of rows. */
} vks_reduce_columns_push;

typedef struct vks_reduce_rows_constants {
    uint32_t floats, channels, masked; /* VKS_MASKED_CONSTANTS */
    uint32_t extremes;
} vks_reduce_rows_constants;

typedef vks_reduce_rows_constants vks_reduce_columns_constants;

typedef struct vks_reduce_finish_push {
    uint32_t results, partial_count; /* The second is for each result. */
    uint32_t team;                   /* The lanes of a result. */
    uint32_t width, mean;
} vks_reduce_finish_push;

/* It reads only `floats` and `extremes`. */
typedef vks_reduce_rows_constants vks_reduce_finish_constants;

#endif
