/* The follower's tracker, of either kind: what it wants from the clue jobs, and how it takes their
 * results. */
#ifndef VKS_TASKS_PURSUIT_H
#define VKS_TASKS_PURSUIT_H

#include "tasks/background.h"
#include "tasks/clues.h"
#include "tasks/score_scale.h"

typedef struct vks_pursuit {
    vks_clue_needs needs;
    vks_size frame_size;
    vks_tracking tracking; /* Of the last frame. */
    vks_timed_track tracks[VKS_TRACKER_MAX_TRACKS];

    vks_timed_tracker *timed; /* Or NULL, for the tracker that counts frames. */
    vks_background background;
    vks_score_scale scale;
    vks_box scaled[VKS_TRACKER_MAX_TRACKS];
    bool left_out_boxes;

    /* Each scene has a tracker of its own, whose ids go on from those of the earlier ones. */
    vks_tracker_desc counting_desc;
    vks_tracker *counting;
    uint32_t earlier_ids, last_id;
} vks_pursuit;

/* Both take a zeroed pursuit and a whole description. Close it even after a failure. The first
 * lowers the search's thresholds. */
vks_status vks_open_timed_pursuit(vks_pursuit *pursuit, const vks_timed_tracker_desc *desc,
                                  vks_hog_desc *search, vks_error *error);
vks_status vks_open_counting_pursuit(vks_pursuit *pursuit, const vks_tracker_desc *desc,
                                     vks_error *error);

/* Ends all tracks. */
vks_status vks_begin_scene(vks_pursuit *pursuit, double time, vks_size frame_size,
                           vks_error *error);

/* For a timed pursuit: the scene goes on in frames of another layout, into which no flow leads. */
void vks_resize_pursuit(vks_pursuit *pursuit, vks_size frame_size);

/* The points to follow into the next frame, with the room that `needs` states. */
const vks_keypoint_list *vks_pursuit_points(const vks_pursuit *pursuit);

/* Goes on by a frame, and sets `tracking`. `boxes` is NULL if the frame was not searched. */
vks_status vks_pursue(vks_pursuit *pursuit, double time, const vks_box_list *boxes,
                      const vks_clues *clues, vks_error *error);

void vks_close_pursuit(vks_pursuit *pursuit);

#endif
