/* The steps of a Gaussian pyramid, with the numbers of OpenCV on the CPU and its default border.
 * Input 0 and output 0 are images of one type, U8 or F32, with the same 1 to 4 channels.
 *
 *   operator   output size                            OpenCV
 *   pyrdown    (width + 1) / 2 x (height + 1) / 2     cv::pyrDown
 *   pyrup      2 * width x 2 * height                 cv::pyrUp
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_PYRAMID_H
#define VKSIGHT_PYRAMID_H

#include <vksight/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_pyramid_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
} vks_pyramid_desc;

/* For halving an image. */
VKS_API void vks_pyrdown_defaults(vks_pyramid_desc *desc, size_t size);

/* For doubling an image. */
VKS_API void vks_pyrup_defaults(vks_pyramid_desc *desc, size_t size);

#ifdef __cplusplus
}
#endif
#endif
