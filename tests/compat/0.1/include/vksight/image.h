/* A two-dimensional array in a buffer: what the image operators take and give. Needs no Vulkan. */
#ifndef VKSIGHT_IMAGE_H
#define VKSIGHT_IMAGE_H

#include <vksight/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_IMAGE_MAX_SIDE 32768

typedef enum vks_type {
    VKS_TYPE_U8 = 1,
    VKS_TYPE_F32 = 2,
    VKS_TYPE_U32 = 3,
    VKS_TYPE_U64 = 4 /* Only in outputs. */
} vks_type;

/* A plan chooses the row_stride of its outputs, always a multiple of 4, and reports it in the port.
 * To chain two plans, describe the second one's input with the first one's `outputs[i].image`. */
typedef struct vks_image {
    int32_t width, height; /* 1 to VKS_IMAGE_MAX_SIDE. */
    vks_type type;
    uint32_t channels;   /* 1 to 4, interleaved. */
    uint32_t row_stride; /* In bytes: whole elements that hold a row. 0: no gap between rows. */
} vks_image;

/* What lies beyond the ends of a row "abcd". The values are those of cv::BorderTypes. */
typedef enum vks_border {
    VKS_BORDER_CONSTANT = 0,   /* 00|abcd|00 */
    VKS_BORDER_REPLICATE = 1,  /* aa|abcd|dd */
    VKS_BORDER_REFLECT = 2,    /* ba|abcd|dc */
    VKS_BORDER_WRAP = 3,       /* cd|abcd|ab */
    VKS_BORDER_REFLECT_101 = 4 /* cb|abcd|cb */
} vks_border;

#ifdef __cplusplus
}
#endif
#endif
