/* The size at which a frame is searched: with square pixels, and small enough for the device. */
#ifndef VKS_TASKS_FITTING_H
#define VKS_TASKS_FITTING_H

#include <vksight/detector.h>

typedef struct vks_fitting {
    vks_frame frame;     /* The one that the device gets. */
    vks_size given_size; /* The caller's, upright. Settings and boxes refer to it. */
    bool reduced;        /* To fit the device. */
} vks_fitting;

/* `pixel_aspect` is a stored pixel's width over its height. */
vks_status vks_fit_frame(vks_context *context, const vks_hog_desc *search, const vks_frame *given,
                         double pixel_aspect, vks_fitting *fitting, vks_error *error);

bool vks_same_fitting(const vks_fitting *a, const vks_fitting *b);

/* The search for the fitted frame. */
vks_hog_desc vks_fit_search(const vks_fitting *fitting, const vks_hog_desc *search);

/* Takes boxes of the fitted frame to the caller's. */
void vks_unfit_boxes(const vks_fitting *fitting, vks_box *boxes, uint32_t count);

#endif
