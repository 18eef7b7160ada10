/* Convolution of tensors as Eigen's Tensor::convolve defines it, and of images as cv::filter2D and
 * cv::sepFilter2D do. None of them flips the kernel.
 *
 *   operator    input 0                        output 0
 *   convolve    a dense tensor of floats       the positions at which the whole kernel fits: each
 *                                              chosen axis is shorter by its kernel size - 1
 *   filter      U8 or F32, 1 to 4 channels     an image of the same size and channels
 *
 * Sums are in float. A kernel holds finite numbers, and is copied into the plan.
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_CONVOLUTION_H
#define VKSIGHT_CONVOLUTION_H

#include <vksight/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_CONVOLVE_MAX_RANK 8
#define VKS_CONVOLVE_MAX_AXES 3
#define VKS_CONVOLVE_MAX_WEIGHTS 4096 /* In a kernel of any shape, also for filter. */

/* The first index of the tensor and of the kernel runs fastest, as in Eigen's default layout. For a
 * row-major array, list the sizes and number the axes from the last to the first. */
typedef struct vks_convolve_desc {
    vks_plan_desc base;
    uint32_t rank;
    uint32_t sizes[VKS_CONVOLVE_MAX_RANK];
    uint32_t axis_count;                  /* The rank of the kernel. */
    uint32_t axes[VKS_CONVOLVE_MAX_AXES]; /* Distinct, in any order. The rest are a batch. */
    uint32_t kernel_sizes[VKS_CONVOLVE_MAX_AXES]; /* Along axes[0], axes[1] and axes[2]. */
    const float *kernel;
} vks_convolve_desc;

/* The axes start as 0, 1, 2. No other field has a default. */
VKS_API void vks_convolve_defaults(vks_convolve_desc *desc, size_t size);

typedef struct vks_filter_desc {
    vks_plan_desc base;
    vks_image input;      /* No default. Each channel is filtered on its own. */
    vks_size kernel_size; /* It may exceed the image. */
    /* Either `kernel`, row by row, or the two factors of a separable one, which is faster: a row of
     * kernel_size.width weights and a column of kernel_size.height. */
    const float *kernel, *kernel_x, *kernel_y;
    int32_t anchor_x, anchor_y; /* The weight that lies on the pixel. Default -1: the size / 2. */
    float delta;                /* Added to each result. Default 0. */
    vks_border border;          /* Default REFLECT_101. */
    vks_type output_type; /* F32, or U8 by rounding to even and clamping. Default 0: the input's. */
} vks_filter_desc;

VKS_API void vks_filter_defaults(vks_filter_desc *desc, size_t size);

#ifdef __cplusplus
}
#endif
#endif
