/* Where a tracked object is, and how flow and detections move it. */
#ifndef VKS_TRACK_MOTION_H
#define VKS_TRACK_MOTION_H

#include <vksight/track.h>

typedef struct vks_vector {
    double x, y;
} vks_vector;

typedef struct vks_target {
    vks_track track; /* Its id is 0 until it is listed. */
    vks_vector centre, size;
    vks_vector velocity;   /* In pixels a frame. */
    vks_vector stride;     /* The same, against the background around it. */
    uint32_t misses;       /* Searches since the last detection. */
    uint32_t measurements; /* Of the velocity. */
    uint32_t coasted;      /* Frames without flow since the last detection. */

    vks_vector shift; /* This frame's flow, if `followed`. */
    bool followed;
} vks_target;

vks_target vks_target_of(const vks_box *box);

/* Intersection over union. 0 between different models. */
double vks_target_overlap(const vks_target *a, const vks_target *b);

/* From 1 down to 0, as `seen` is less likely to be a target that has drifted off its object. */
double vks_target_nearness(const vks_target *target, const vks_target *seen);

/* Writes VKS_TRACKER_POINTS. */
void vks_target_points(const vks_target *target, vks_keypoint *points);

/* Takes all targets one frame on. `moved` and `flows` follow their points, or are NULL. */
void vks_move_targets(vks_target *targets, uint32_t count, const vks_keypoint *moved,
                      const vks_flow *flows);

/* `crowded`: the detection also overlaps another target, so it may show a part of each. */
void vks_correct_target(vks_target *target, const vks_box *detection, bool crowded);

#endif
