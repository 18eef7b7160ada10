/* A search has a threshold for each model, and a timed tracker has one in all. So the tracker sees
 * every score on the first model's scale, where it weighs what it would for its model alone. */
#ifndef VKS_TASKS_SCORE_SCALE_H
#define VKS_TASKS_SCORE_SCALE_H

#include <vksight/task.h>

typedef struct vks_score_scale {
    float thresholds[VKS_HOG_MAX_MODELS]; /* A box below its model's is only for the tracker. */
    float gains[VKS_HOG_MAX_MODELS], shifts[VKS_HOG_MAX_MODELS];
} vks_score_scale;

/* The default tracker for the search's model at that index, as if it were alone. */
vks_timed_tracker_desc vks_tracker_for_model(const vks_hog_desc *search, uint32_t model);

/* Fills `scale`, and lowers the search's thresholds to the weakest boxes that `tracker` can use. */
vks_status vks_admit_weak_boxes(const vks_timed_tracker_desc *tracker, vks_hog_desc *search,
                                vks_score_scale *scale, vks_error *error);

static inline vks_box vks_box_for_tracker(const vks_score_scale *scale, vks_box box) {
    box.score = box.score * scale->gains[box.model] + scale->shifts[box.model];
    return box;
}

/* Copies the tracks, with each score on its own model's scale again. */
void vks_copy_tracks(const vks_score_scale *scale, const vks_tracking *tracking,
                     vks_timed_track *tracks);

#endif
