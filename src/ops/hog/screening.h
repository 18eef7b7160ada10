/* Screening scores every window in 8 bits, so that only the few that may reach the threshold, the
 * suspects, need an exact score. It takes VKS_FAST_DOT_PRODUCT, and never changes a result. */
#ifndef VKS_HOG_SCREENING_H
#define VKS_HOG_SCREENING_H

#include "ops/hog/sheets.h"

/* A window's exact sum is at most its 8-bit sum times `step`, plus `error`. */
typedef struct vks_screen {
    bool applies;
    vks_resource weights;
    float step, error;
} vks_screen;

/* `planes` has the model's weights in the order of the score kernels. The result may not apply. */
vks_screen vks_make_screen(vks_search *search, const vks_model_desc *model, const float *planes);

/* Sets the schedule's fields for screening. */
void vks_add_coarse_memory(vks_recipe *recipe, vks_schedule *schedule);

#endif
