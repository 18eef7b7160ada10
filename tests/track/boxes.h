/* Lists of detections, and looking tracks up. */
#ifndef TESTS_TRACK_BOXES_H
#define TESTS_TRACK_BOXES_H

#include "support/check.h"

#include <vksight/track.h>

typedef struct few_boxes {
    vks_box_list list;
    vks_box boxes[8];
} few_boxes;

static inline void add_box(few_boxes *few, int32_t x, int32_t y) {
    few->boxes[few->list.count++] = (vks_box){x, y, 40, 100, .score = 1};
}

static inline vks_tracker_desc tracker_desc(int32_t width, int32_t height) {
    vks_tracker_desc desc;
    vks_tracker_defaults(&desc, sizeof desc);
    desc.frame_size = (vks_size){width, height};
    return desc;
}

static inline vks_tracker *create_tracker(vks_tracker_desc desc) {
    vks_tracker *tracker = NULL;
    ASSERT_OK(vks_tracker_create(&desc, &tracker, &test_error));
    return tracker;
}

static inline const vks_track *track_with(const vks_tracker *tracker, uint32_t id) {
    const vks_track_list *list = vks_tracker_get_tracks(tracker);
    for (uint32_t i = 0; i < list->count; i++)
        if (vks_tracks(list)[i].id == id)
            return vks_tracks(list) + i;
    FAIL("there is no track %u", id);
}

#endif
