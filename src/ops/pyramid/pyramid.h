/* cv::pyrDown as a pass of another operator's recipe. */
#ifndef VKS_PYRAMID_PYRAMID_H
#define VKS_PYRAMID_PYRAMID_H

#include "gpu/image.h"

/* A checked image in a buffer, which may hold others. */
typedef struct vks_placed_image {
    vks_resource buffer;
    uint32_t offset; /* In bytes: a multiple of 4, or better of 16. */
    vks_image image;
} vks_placed_image;

/* The next level of a U8 or F32 image, with rows of whole words. */
vks_image vks_pyrdown_image(const vks_image *input);

/* `to` has the shape of vks_pyrdown_image, or a larger row_stride of whole words. The two may lie
 * in one buffer. The batch size must be 1. */
vks_pass vks_pyrdown_pass(const vks_placed_image *from, const vks_placed_image *to);

#endif
