/* ORB keypoints and descriptors, with the results of cv::ORB::detectAndCompute on the CPU at its
 * default score (Harris), patch size (31) and WTA_K (2).
 *
 *   operator   input 0            outputs
 *   orb        U8, one channel    0: a vks_keypoint_list and its keypoints, level by level, and in
 *                                    each the strongest first, then row by row
 *                                 1: a vks_descriptor_list and their descriptors, in the same order
 *
 * The list's `found` counts the FAST corners that the keypoints were chosen from. Choosing is no
 * loss, so `truncated` is always 0. Output 1 is an input of match.h.
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_ORB_H
#define VKSIGHT_ORB_H

#include <vksight/plan.h>
#include <vksight/points.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_ORB_DESCRIPTOR_SIZE 32 /* Bytes. */
#define VKS_ORB_MAX_KEYPOINTS 65536
#define VKS_ORB_MAX_LEVELS 16

typedef struct vks_orb_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
    /* Each level has a fixed share of them, which shrinks by `scale`. At least 1. Default 500. */
    uint32_t max_keypoints;
    double scale;        /* The step between levels: above 1, at most 2. Default 1.2. */
    uint32_t max_levels; /* At least 1. Default 8. */
    uint32_t margin;     /* No keypoint is nearer to its level's edge. At least 18. Default 31. */
    uint32_t threshold;  /* As in vks_fast_desc. Default 20. */
} vks_orb_desc;

VKS_API void vks_orb_defaults(vks_orb_desc *desc, size_t size);

/* Sets the `threshold` for a `slot` that is not in flight. Recorded commands stay valid.
 * Fails: VKS_INVALID_ARGUMENT or a device error. */
VKS_API vks_status vks_orb_set_threshold(vks_plan *plan, uint32_t slot, uint32_t threshold,
                                         vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
