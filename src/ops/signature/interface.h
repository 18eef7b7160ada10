/* What the host hands to shaders/ops/signature/. */
#ifndef VKS_SIGNATURE_INTERFACE_H
#define VKS_SIGNATURE_INTERFACE_H

#include <vksight/base.h>

typedef struct vks_signature_push {
    vks_size frame_size;
    uint32_t row_stride, pixel_size, red_at, green_at, blue_at; /* In bytes. */
    uint32_t max_boxes;
} vks_signature_push;

#endif
