/* What the host hands to shaders/ops/histogram/. */
#ifndef VKS_HISTOGRAM_INTERFACE_H
#define VKS_HISTOGRAM_INTERFACE_H

#include <stdint.h>

typedef struct vks_histogram_push {
    uint32_t width, height, source_stride, mask_stride, row_quads; /* VKS_MASKED_PUSH */
    uint32_t bins;
    /* For floats: the key of the range's start, and the number of keys up to its end. */
    uint32_t low_key, span;
    float low, per_range;
} vks_histogram_push;

typedef struct vks_histogram_constants {
    uint32_t floats, channels, masked;  /* VKS_MASKED_CONSTANTS */
    uint32_t local_size_x, rows, pitch; /* As in vks_counters. */
    uint32_t roomy;
} vks_histogram_constants;

typedef struct vks_equalize_map_push {
    uint32_t quads, row_quads, source_stride, target_stride;
} vks_equalize_map_push;

/* For all three passes. */
typedef struct vks_clahe_push {
    uint32_t width, height, source_stride, row_words;
    uint32_t tiles_across, tiles_down, tile_width, tile_height;
    uint32_t pieces, piece_rows; /* Of a tile. A workgroup counts one piece. */
    uint32_t lane_rows;          /* The rows that a lane maps. */
    float level_scale, per_tile_width, per_tile_height;
} vks_clahe_push;

/* Only clahe_count.comp has any: those of vks_counters. */
typedef vks_histogram_constants vks_clahe_constants;

typedef struct vks_clahe_values {
    uint32_t clip; /* The most that a bin of a tile may count. */
    uint32_t padding[3];
} vks_clahe_values;

#endif
