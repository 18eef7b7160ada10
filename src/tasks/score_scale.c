#include "tasks/score_scale.h"

#include "base/error.h"

#include <float.h>
#include <math.h>

vks_timed_tracker_desc vks_tracker_for_model(const vks_hog_desc *search, uint32_t model) {
    vks_timed_tracker_desc tracker;
    vks_timed_tracker_defaults(&tracker, sizeof tracker, search->models[model]);
    if (search->thresholds[model] != vks_model_get_desc(search->models[model])->threshold)
        tracker.threshold = search->thresholds[model];
    return tracker;
}

vks_status vks_admit_weak_boxes(const vks_timed_tracker_desc *tracker, vks_hog_desc *search,
                                vks_score_scale *scale, vks_error *error) {
    const vks_timed_tracker_desc first = vks_tracker_for_model(search, 0);
    *scale = (vks_score_scale){0};
    for (uint32_t model = 0; model < VKS_HOG_MAX_MODELS && search->models[model]; model++) {
        const float threshold = search->thresholds[model];
        VKS_TRY(
            vks_check_between("a threshold of the search", threshold, -FLT_MAX, FLT_MAX, error));
        const vks_timed_tracker_desc own = vks_tracker_for_model(search, model);
        const float gain = first.sure_margin / own.sure_margin;
        const float shift = first.threshold - own.threshold * gain;
        /* A refiner's margin would make a hit of most windows of a model that has none. */
        const float margin =
            model ? fminf(tracker->weak_margin, own.weak_margin * gain) : tracker->weak_margin;
        scale->thresholds[model] = threshold;
        scale->gains[model] = gain;
        scale->shifts[model] = shift;
        search->thresholds[model] = fminf(threshold, (tracker->threshold - margin - shift) / gain);
    }
    return VKS_OK;
}

void vks_copy_tracks(const vks_score_scale *scale, const vks_tracking *tracking,
                     vks_timed_track *tracks) {
    for (uint32_t i = 0; i < tracking->count; i++) {
        tracks[i] = tracking->tracks[i];
        vks_box *box = &tracks[i].box;
        box->score = (box->score - scale->shifts[box->model]) / scale->gains[box->model];
    }
}
