/* What the host hands to shaders/ops/convolution/. */
#ifndef VKS_CONVOLUTION_INTERFACE_H
#define VKS_CONVOLUTION_INTERFACE_H

#include <vksight/convolution.h>

/* tile.glsl says what they mean. */
typedef struct vks_tile_constants {
    uint32_t halo, tap_rows, tap_columns, planes, separable, lane_rows;
    uint32_t bytes_in, bytes_out; /* Only image.comp has these. */
} vks_tile_constants;

typedef vks_tile_constants vks_filter_constants;
typedef vks_tile_constants vks_tensor_constants;

/* Column by column, plane by plane. If separable, the row and then the column. */
typedef struct vks_tile_values {
    float weights[VKS_CONVOLVE_MAX_WEIGHTS];
} vks_tile_values;

/* image.comp */
typedef struct vks_filter_push {
    uint32_t taps[4]; /* Columns, rows, 1, 1. */
    uint32_t size[2], anchor[2];
    uint32_t tap_step;      /* The channels. */
    uint32_t source_stride; /* In elements. */
    uint32_t target_stride; /* In words. */
    uint32_t border;
    float delta;
    uint32_t kernel_start; /* In the weights. */
    uint32_t march;        /* A workgroup makes this many tiles, one below another. */
    uint32_t first_group;
} vks_filter_push;

/* Three kernel axes with a batch on every side, less the tile's two. */
#define VKS_TENSOR_MOST_OUTER 5

typedef struct vks_tensor_axis {
    uint32_t count, source_stride, target_stride;
} vks_tensor_axis;

/* tensor.comp. All strides are in elements. */
typedef struct vks_tensor_push {
    uint32_t taps[4]; /* Along x, y and the first two outer axes. */
    uint32_t size[2]; /* Of the result, along x and y. */
    uint32_t tap_step, source_stride, target_stride, last_source;
    /* With no taps along y, one long row may be folded into the rows of a tile. */
    uint32_t folded;
    /* A workgroup makes `march` tiles: along the first outer axis, which has `depth` results, if
     * there are several planes, and otherwise along the tile's rows. */
    uint32_t depth, march;
    uint32_t outer_count;
    vks_tensor_axis outer[VKS_TENSOR_MOST_OUTER];
    uint32_t first_group;
} vks_tensor_push;

#endif
