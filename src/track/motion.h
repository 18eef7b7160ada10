/* Where a tracked object is, and how flow and detections move it. */
#ifndef VKS_TRACK_MOTION_H
#define VKS_TRACK_MOTION_H

#include "track/colours.h"
#include "track/shape.h"

#include <vksight/track.h>

typedef struct vks_target {
    vks_track track; /* Its id is 0 until it is listed. */
    vks_vector centre, size;
    vks_vector velocity;   /* In pixels a frame. */
    vks_vector stride;     /* The same, against the background around it. */
    vks_vector drift;      /* The velocity of that background. */
    vks_vector travel;     /* How far flow has seen it move against the background. */
    uint32_t misses;       /* Searches since the last detection. */
    uint32_t measurements; /* Of the velocity. */
    uint32_t coasted;      /* Frames without flow since the last detection. */
    uint32_t doubt;        /* Frames since then that gave no sign of its object. */
    bool sure;             /* It is no part of the scenery. */
    bool lost;             /* It waits on its patch of ground, unlisted, for a detection. */

    vks_colours colours;

    vks_vector shift; /* This frame's flow, if `followed`. */
    bool followed;
    bool moving; /* That is not the background's flow. */
} vks_target;

vks_target vks_target_of(const vks_box *box);

/* Intersection over union. 0 between different models. */
double vks_target_overlap(const vks_target *a, const vks_target *b);

/* The share of the smaller that lies inside the other. 0 between different models. */
double vks_target_nesting(const vks_target *a, const vks_target *b);

/* Writes VKS_TRACKER_POINTS. */
void vks_target_points(const vks_target *target, vks_keypoint *points);

/* Takes all targets one frame on. `moved` and `flows` follow their points, or are NULL. */
void vks_move_targets(vks_target *targets, uint32_t count, const vks_keypoint *moved,
                      const vks_flow *flows);

void vks_correct_target(vks_target *target, const vks_box *detection);

#endif
