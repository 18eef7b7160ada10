/* Histograms, and the two ways to equalise one, with the numbers of OpenCV on the CPU.
 *
 *   operator    input 0                          output 0
 *   histogram   U8 or F32 with 1 to 4 channels   U32, bins x 1, as many channels: cv::calcHist
 *   equalize    U8 with 1 channel                the same shape: cv::equalizeHist
 *   clahe       U8 with 1 channel                the same shape: cv::CLAHE
 *
 * A histogram's input 1 is the mask, if there is one.
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_HISTOGRAM_H
#define VKSIGHT_HISTOGRAM_H

#include <vksight/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_HISTOGRAM_MAX_BINS 4096 /* Of all channels together. */
#define VKS_CLAHE_MAX_TILES 128     /* Along each axis. */

/* Each channel has its own histogram. NaN and values outside the range are not counted. */
typedef struct vks_histogram_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
    /* U8, 1 channel, the input's size: pixels count where it is not 0. All 0: none. */
    vks_image mask;
    uint32_t bins;   /* Default 256. */
    float low, high; /* The bins divide low <= value < high evenly. Default 0 and 256. */
} vks_histogram_desc;

VKS_API void vks_histogram_defaults(vks_histogram_desc *desc, size_t size);

typedef struct vks_equalize_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
} vks_equalize_desc;

VKS_API void vks_equalize_defaults(vks_equalize_desc *desc, size_t size);

typedef struct vks_clahe_desc {
    vks_plan_desc base;
    vks_image input;   /* No default. */
    vks_size tiles;    /* How many, across and down. Default 8 x 8. */
    double clip_limit; /* A bin's most, as a multiple of the mean. 0: no limit. Default 40. */
} vks_clahe_desc;

VKS_API void vks_clahe_defaults(vks_clahe_desc *desc, size_t size);

/* Sets the `clip_limit` for a `slot` that is not in flight. Recorded commands stay valid.
 * Fails: VKS_INVALID_ARGUMENT or a device error. */
VKS_API vks_status vks_clahe_set_clip_limit(vks_plan *plan, uint32_t slot, double clip_limit,
                                            vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
