/* An image with an optional mask, which a shader reads through common/masked.glsl. */
#ifndef VKS_REDUCE_MASKED_H
#define VKS_REDUCE_MASKED_H

#include "gpu/image.h"

/* The initialisers of the specialization constants and the push constants that it reads. */
#define VKS_MASKED_CONSTANTS(input)                                                                \
    .floats = (input)->image.type == VKS_TYPE_F32, .channels = (input)->image.channels,            \
    .masked = (input)->mask_stride != 0
#define VKS_MASKED_PUSH(input)                                                                     \
    .width = (uint32_t)(input)->image.width, .height = (uint32_t)(input)->image.height,            \
    .source_stride = (input)->image.row_stride, .mask_stride = (input)->mask_stride,               \
    .row_quads = (input)->row_quads

typedef struct vks_masked_image {
    vks_image image;
    vks_resource source, mask; /* With no mask, the source stands in, as a binding must be set. */
    uint32_t mask_stride;      /* 0 with no mask. */
    uint32_t row_quads;        /* The quads of 16 bytes that cover a row. */
} vks_masked_image;

/* Checks a description's `input` and `mask`, and adds them as the recipe's inputs. */
vks_status vks_add_masked_input(vks_recipe *recipe, vks_image input, vks_image mask,
                                vks_masked_image *masked, vks_error *error);

#endif
