/* The pass from blocks to scores, and what the operators that use it have in common. */
#ifndef VKS_HOG_SCORING_H
#define VKS_HOG_SCORING_H

#include "ops/hog/features.h"
#include "ops/hog/screening.h"

typedef struct vks_scoring {
    vks_resource weights[VKS_HOG_MAX_MODELS];
    vks_screen screens[VKS_HOG_MAX_MODELS];
    bool dense; /* The targets take every score. Otherwise they are lists of hits. */
    /* The caller sets each model's, and its words for each item of the batch. */
    vks_resource targets[VKS_HOG_MAX_MODELS];
    uint32_t target_words[VKS_HOG_MAX_MODELS];
} vks_scoring;

vks_status vks_require_weights(const vks_search *search, vks_error *error);

/* Checks the models, the stride and the pyramid, and lists the grids. */
vks_status vks_check_scoring(vks_search *search, vks_error *error);

/* Adds the frame, the sheets and the weights. */
vks_status vks_begin_scoring(vks_search *search, bool snapshot, vks_scoring *scoring,
                             vks_error *error);

void vks_add_scores(vks_search *search, const vks_schedule *schedule, const vks_round *round,
                    const vks_scoring *scoring);

#endif
