/* FAST corners (9 of 16 pixels on a circle), with the results of cv::FAST on the CPU.
 *
 *   operator   input 0            output 0
 *   fast       U8, one channel    a vks_keypoint_list and its keypoints, row by row
 *
 * A corner has size 7, angle -1 and level 0. Its response is the highest threshold at which it is a
 * corner, or, as in OpenCV, 0 without suppression. A full list keeps the first corners.
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_CORNERS_H
#define VKSIGHT_CORNERS_H

#include <vksight/plan.h>
#include <vksight/points.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_fast_desc {
    vks_plan_desc base;
    vks_image input;        /* No default. */
    uint32_t threshold;     /* The arc differs from the centre by more. 0 to 255. Default 10. */
    bool suppress;          /* Keep only corners stronger than their 8 neighbours. Default true. */
    uint32_t max_keypoints; /* At least 1. Default 32768. */
} vks_fast_desc;

VKS_API void vks_fast_defaults(vks_fast_desc *desc, size_t size);

/* Sets the `threshold` for a `slot` that is not in flight. Recorded commands stay valid.
 * Fails: VKS_INVALID_ARGUMENT or a device error. */
VKS_API vks_status vks_fast_set_threshold(vks_plan *plan, uint32_t slot, uint32_t threshold,
                                          vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
