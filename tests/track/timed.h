/* Short forms of the timed tracker's calls, with scores as a refiner gives them. */
#ifndef TESTS_TRACK_TIMED_H
#define TESTS_TRACK_TIMED_H

#include "support/check.h"
#include "support/refiner.h"

#include <vksight/track.h>

enum { SURE = 5, WEAK = -1 };

static inline vks_timed_tracker_desc timed_desc(void) {
    vks_model *model = refined_model(1);
    vks_timed_tracker_desc desc;
    vks_timed_tracker_defaults(&desc, sizeof desc, model);
    vks_model_destroy(model);
    desc.threshold = 0;
    return desc;
}

static inline vks_timed_tracker *create_timed(vks_timed_tracker_desc desc) {
    vks_timed_tracker *tracker = NULL;
    ASSERT_OK(vks_timed_tracker_create(&desc, &tracker, &test_error));
    return tracker;
}

static inline const vks_tracking *predict(vks_timed_tracker *tracker, double time, vks_size size) {
    const vks_tracking *tracking = NULL;
    ASSERT_OK(vks_timed_tracker_predict(tracker, time, size, &tracking, &test_error));
    return tracking;
}

static inline const vks_timed_track *timed_track_with(const vks_tracking *tracking, uint32_t id) {
    for (uint32_t i = 0; i < tracking->count; i++)
        if (tracking->tracks[i].id == id)
            return &tracking->tracks[i];
    FAIL("there is no track %u", id);
}

#endif
