/* Reductions of an image, or of each of its rows or columns, with each channel on its own.
 * Input 0 is U8 or F32 with 1 to 4 channels. Input 1 is the mask, if there is one.
 *
 *   operator   output 0, for each place and channel                  OpenCV
 *   sum        an image: U64 for U8, which never overflows, or F32   cv::sum, cv::reduce
 *   mean       an F32 image; 0 where the mask leaves no pixel        cv::mean, cv::reduce
 *   minmax     a vks_extremes                                        cv::minMaxLoc, cv::reduce
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_REDUCE_H
#define VKSIGHT_REDUCE_H

#include <vksight/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum vks_reduce_to {
    VKS_REDUCE_TO_PIXEL = 0, /* 1 x 1: the whole image. */
    VKS_REDUCE_TO_ROW = 1,   /* width x 1: each column. */
    VKS_REDUCE_TO_COLUMN = 2 /* 1 x height: each row. */
} vks_reduce_to;

typedef struct vks_reduce_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
    /* U8, 1 channel, the input's size: pixels count where it is not 0. All 0: none. */
    vks_image mask;
    vks_reduce_to to; /* Default PIXEL. */
} vks_reduce_desc;

/* Of equal values, the first in reading order counts. NaN is ignored. If no pixel is left, the
 * values are 0 and the coordinates -1. */
typedef struct vks_extremes {
    float min, max;
    int32_t min_x, min_y, max_x, max_y;
} vks_extremes;

/* For sums. */
VKS_API void vks_sum_defaults(vks_reduce_desc *desc, size_t size);

/* For means. */
VKS_API void vks_mean_defaults(vks_reduce_desc *desc, size_t size);

/* For the least and greatest values, and their places. */
VKS_API void vks_minmax_defaults(vks_reduce_desc *desc, size_t size);

#ifdef __cplusplus
}
#endif
#endif
