/* Operators that convert, move or add up pixels, with the numbers of OpenCV on the CPU. Each has
 * one input and one output.
 *
 *   operator    input 0                                   output 0
 *   grey        U8 or F32 with 3 or 4 channels, a frame   1 channel: cv::cvtColor
 *   convert     U8 or F32 with 1 to 4 channels            U8 or F32: cv::Mat::convertTo
 *   transpose   U8, U32 or F32 with 1 to 4 channels       height x width: cv::transpose
 *   integral    U8 or F32 with 1 channel                  one larger each way: cv::integral
 *   copy        any bytes                                 the same bytes
 *   store       U8 or F32 with 1 to 4 channels            a storage image of yours
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_PIXELS_H
#define VKSIGHT_PIXELS_H

#include <vksight/frame.h>
#include <vksight/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_INTEGRAL_MAX_NARROW_PIXELS 16843009 /* Times 255, the largest U32. */

/* Describe either `input` or `frame`. A frame, in any format, gives an upright U8 image: this is
 * how image views and camera frames enter a chain. What is grey already is copied. */
typedef struct vks_grey_desc {
    vks_plan_desc base;
    vks_image input; /* A fourth channel is ignored. */
    bool blue_first; /* `input` is B, G, R, as in a cv::Mat. Default false: R, G, B. */
    vks_frame frame;
} vks_grey_desc;

VKS_API void vks_grey_defaults(vks_grey_desc *desc, size_t size);

/* Each element becomes element * scale + delta. For U8, that is rounded, with ties to even, and
 * clamped; NaN becomes 0. */
typedef struct vks_convert_desc {
    vks_plan_desc base;
    vks_image input;      /* No default. */
    vks_type output_type; /* Default F32. */
    float scale, delta;   /* Default 1 and 0. */
} vks_convert_desc;

VKS_API void vks_convert_defaults(vks_convert_desc *desc, size_t size);

typedef struct vks_transpose_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
} vks_transpose_desc;

VKS_API void vks_transpose_defaults(vks_transpose_desc *desc, size_t size);

/* Element (x, y) is the sum of the pixels left of x and above y: U32 for U8, and F32 for F32. */
typedef struct vks_integral_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
    bool wide; /* U64 for U8, as more than VKS_INTEGRAL_MAX_NARROW_PIXELS need. Default false. */
} vks_integral_desc;

VKS_API void vks_integral_defaults(vks_integral_desc *desc, size_t size);

/* In a job, a copy lets the host read an output that also feeds another plan. */
typedef struct vks_copy_desc {
    vks_plan_desc base;
    VkDeviceSize size; /* In bytes. No default. */
} vks_copy_desc;

VKS_API void vks_copy_defaults(vks_copy_desc *desc, size_t size);

/* Writes an image into the top-left corner of a view, for your shaders to sample: see
 * vks_plan_bind_output_view. U8 counts as 0 to 1. One channel becomes grey; otherwise a missing
 * blue is 0. A missing alpha is 1. What does not fit the view is left out. */
typedef struct vks_store_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
    /* The view's: R8G8B8A8_UNORM, the default, R16G16B16A16_SFLOAT, R32G32B32A32_SFLOAT or
     * R32_SFLOAT. Every device can store to these. */
    VkFormat view_format;
} vks_store_desc;

VKS_API void vks_store_defaults(vks_store_desc *desc, size_t size);

#ifdef __cplusplus
}
#endif
#endif
