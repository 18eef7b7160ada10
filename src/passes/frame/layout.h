/* Where a frame's bytes lie, with the defaults filled in. */
#ifndef VKS_FRAME_LAYOUT_H
#define VKS_FRAME_LAYOUT_H

#include <vksight/frame.h>

typedef struct vks_frame_layout {
    bool grey, ycbcr, blue_first;
    bool linear_light;                 /* A view whose texels must be sRGB-encoded. */
    float exposure;                    /* Of a view. */
    float red_blue_steps, green_steps; /* The largest codes of a packed _UNORM view, or else 0. */
    uint32_t pixel_size;               /* In the first plane. */
    uint32_t row_stride, chroma_stride;
    uint64_t chroma_offset, size;
} vks_frame_layout;

/* Checks a frame, and gives its size once upright. */
vks_status vks_check_frame(const vks_frame *frame, vks_size *upright, vks_error *error);

vks_status vks_lay_out_frame(const vks_frame *frame, vks_frame_layout *layout, vks_error *error);

#endif
