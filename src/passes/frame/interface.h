/* What the host hands to shaders/passes/frame/. */
#ifndef VKS_FRAME_INTERFACE_H
#define VKS_FRAME_INTERFACE_H

#include <stdint.h>

typedef struct vks_frame_upright_push {
    uint32_t width, height, row_words; /* Of the upright copy. */
    /* The stored position of the upright corner, and of one step along each upright axis. */
    int32_t origin_x, origin_y, right_x, right_y, down_x, down_y;
    /* For a frame in a buffer, in bytes. */
    uint32_t item_size, row_stride, pixel_size, red_at, blue_at, chroma_offset, chroma_stride;
    /* YCbCr to RGB. The factors have 20 fractional bits. */
    int32_t black, luma_gain, red_cr, green_cb, green_cr, blue_cb;
    /* For an adjustable view. */
    uint32_t region_width, region_height; /* Upright, from the origin. */
    float texels_per_pixel, exposure;
    uint32_t is_linear;
    float red_blue_steps, green_steps; /* For any view, as in vks_frame_layout. */
} vks_frame_upright_push;

typedef struct vks_frame_upright_constants {
    uint32_t grey;
    uint32_t ycbcr;        /* For a frame in a buffer. */
    uint32_t linear_light; /* For a view. */
    uint32_t adjustable;   /* For a view: the push block says how to scale, expose and encode it. */
    uint32_t whole_words;  /* For a frame in a buffer: each pixel is one word. */
    uint32_t rows;         /* That each lane converts a word of. */
} vks_frame_upright_constants;

#endif
