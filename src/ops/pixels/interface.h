/* What the host hands to shaders/ops/pixels/. Strides are in bytes. */
#ifndef VKS_PIXELS_INTERFACE_H
#define VKS_PIXELS_INTERFACE_H

#include <stdint.h>

typedef struct vks_copy_push {
    uint32_t words;
} vks_copy_push;

typedef struct vks_convert_push {
    uint32_t chunks, row_chunks; /* A chunk is four elements. */
    uint32_t source_stride, target_stride;
    float scale, delta;
} vks_convert_push;

typedef struct vks_convert_constants {
    uint32_t from_float, to_float;
} vks_convert_constants;

typedef struct vks_grey_push {
    uint32_t words, row_words; /* Of the result. */
    uint32_t source_stride, blue_first;
} vks_grey_push;

typedef struct vks_grey_constants {
    uint32_t channels, floats;
} vks_grey_constants;

typedef struct vks_store_push {
    uint32_t width, height, source_stride;
} vks_store_push;

typedef struct vks_store_constants {
    uint32_t channels, floats;
} vks_store_constants;

/* For all three transposing shaders. */
typedef struct vks_transpose_push {
    uint32_t width, height, source_stride, target_stride, tiles_across;
} vks_transpose_push;

typedef struct vks_transpose_constants {
    uint32_t pixel_size, side; /* Only transpose.comp has these. */
} vks_transpose_constants;

/* For all three passes. */
typedef struct vks_integral_push {
    uint32_t width, height, source_stride, target_stride;
    /* They cover the result. A quad is four columns, and there is a multiple of 4 of them. */
    uint32_t quads, bands;
} vks_integral_push;

typedef struct vks_integral_constants {
    uint32_t wide; /* Only integral_rows.comp has it. */
} vks_integral_constants;

#endif
