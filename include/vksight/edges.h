/* Canny's edge detector, with the results of cv::Canny on the CPU at its default aperture of 3.
 * Hysteresis is complete, and takes the same three passes however long an edge winds.
 *
 *   operator    input 0               output 0
 *   canny       U8, one channel       U8, one channel: 255 on an edge, otherwise 0
 *
 * Threads: as for any plan. */
#ifndef VKSIGHT_EDGES_H
#define VKSIGHT_EDGES_H

#include <vksight/plan.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_CANNY_MAX_PIXELS 536870912u

typedef struct vks_canny_desc {
    vks_plan_desc base;
    vks_image input; /* No default. */
    /* An edge follows gradients above `low`, and has one above `high`. As in OpenCV, the two swap
     * if they are the wrong way round. Defaults 50 and 150. */
    double low, high;
    bool l2_gradient; /* The gradient is sqrt(dx^2 + dy^2). Default false: |dx| + |dy|. */
} vks_canny_desc;

VKS_API void vks_canny_defaults(vks_canny_desc *desc, size_t size);

/* Sets `low` and `high` for a `slot` that is not in flight. Recorded commands stay valid.
 * Fails: VKS_INVALID_ARGUMENT or a device error. */
VKS_API vks_status vks_canny_set_thresholds(vks_plan *plan, uint32_t slot, double low, double high,
                                            vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
