/* How an input picture lies in a buffer or in an image view. */
#ifndef VKSIGHT_FRAME_H
#define VKSIGHT_FRAME_H

#include <string.h>
#include <vksight/base.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_FRAME_MAX_SIDE 16384

/* Channels are named in the order of their bytes. Alpha is ignored, and the order of the channels
 * never changes a result. */
typedef enum vks_format {
    VKS_FORMAT_GREY8 = 1, /* Also a camera's Y plane. */
    VKS_FORMAT_RGB8 = 2,
    VKS_FORMAT_BGR8 = 3,
    VKS_FORMAT_RGBA8 = 4,
    VKS_FORMAT_BGRA8 = 5,
    VKS_FORMAT_NV12 = 6, /* A Y plane, and a plane of Cb, Cr pairs: one for each 2 x 2 pixels. */
    VKS_FORMAT_NV21 = 7, /* The same with Cr first. */
    VKS_FORMAT_IMAGE_VIEW = 8
} vks_format;

typedef enum vks_ycbcr {
    VKS_YCBCR_BT601_FULL = 0,    /* JFIF: Android's cameras. */
    VKS_YCBCR_BT601_LIMITED = 1, /* Exactly cv::COLOR_YUV2RGB_NV12. */
    VKS_YCBCR_BT709_FULL = 2,
    VKS_YCBCR_BT709_LIMITED = 3
} vks_ycbcr;

/* How a view's values become the 8 bits that models are trained on. An _SRGB view needs none of
 * these: it gives its stored bytes. */
typedef enum vks_encoding {
    VKS_ENCODING_BY_FORMAT = 0, /* Floats are linear, and _UNORM values encoded. */
    VKS_ENCODING_LINEAR = 1,    /* Light: clamped to 0..1, and then sRGB-encoded. */
    VKS_ENCODING_SRGB = 2       /* Encoded already: clamped, and then round(255 * value). */
} vks_encoding;

/* Zero is the default of every field after `format`. */
typedef struct vks_frame {
    int32_t width, height; /* As stored, before rotation: 1 to VKS_FRAME_MAX_SIDE. */
    vks_format format;
    uint32_t row_stride; /* Any number of bytes that holds a row. 0: no gap between rows. */

    /* The stored picture is turned clockwise and then mirrored left to right. That gives the
     * upright picture, to which all coordinates refer. */
    uint32_t rotation; /* 0, 90, 180 or 270. */
    bool mirror;

    /* ---- For NV12 and NV21 ---- */
    uint32_t chroma_offset; /* Bytes from the frame's start. 0: row_stride * height. */
    uint32_t chroma_stride; /* 0: row_stride, or the width rounded up to even if that is more. */
    vks_ycbcr ycbcr;

    /* ---- For VKS_FORMAT_IMAGE_VIEW ---- */
    /* As _UNORM or _SRGB:  R8, R8G8B8A8, B8G8R8A8
     * As _UNORM:           R5G6B5, A2B10G10R10, A2R10G10B10, R16G16B16A16
     * As floats:           B10G11R11, R16G16B16A16, R32G32B32A32 */
    VkFormat view_format;
    /* Instead of view_format: a sampler with the view's YCbCr conversion, which gives encoded RGB.
     * It must outlive the context. */
    VkSampler ycbcr_sampler;
    vks_encoding encoding;
    float exposure; /* Multiplies the light, before it is clamped. 0 means 1. */

    uint32_t reserved[2]; /* Must be 0. */
} vks_frame;

/* A frame of `width` x `height` pixels in `format`, with the defaults. It suits C and C++ alike. */
static inline vks_frame vks_pixel_frame(int32_t width, int32_t height, vks_format format) {
    vks_frame frame;
    memset(&frame, 0, sizeof frame);
    frame.width = width;
    frame.height = height;
    frame.format = format;
    return frame;
}

/* A frame for an image view of this `size` and `view_format`, with the defaults. */
static inline vks_frame vks_view_frame(VkExtent2D size, VkFormat view_format) {
    vks_frame frame =
        vks_pixel_frame((int32_t)size.width, (int32_t)size.height, VKS_FORMAT_IMAGE_VIEW);
    frame.view_format = view_format;
    return frame;
}

#ifdef __cplusplus
}
#endif
#endif
