/* The jobs that give a tracker its clues from the frames: where its points have moved, and the
 * colour signatures of the detections. They serve frames of one kind. */
#ifndef VKS_TASKS_CLUES_H
#define VKS_TASKS_CLUES_H

#include <vksight/frame.h>
#include <vksight/runner.h>
#include <vksight/track.h>

typedef struct vks_clue_needs {
    uint32_t points;
    int32_t window; /* The side of flow's window. */
    uint32_t levels;
    uint32_t boxes;
} vks_clue_needs;

typedef struct vks_clue_jobs {
    vks_job *flow, *signatures;
    vks_clue_needs needs;
    bool has_previous; /* The flow job's output holds the last frame in grey. */
} vks_clue_jobs;

typedef struct vks_clues {
    const vks_keypoint_list *moved;
    const vks_flow_list *flows;
    const vks_descriptor_list *signatures;
} vks_clues;

/* Free the jobs even after a failure. */
vks_status vks_create_clue_jobs(vks_runner *runner, const vks_frame *frame, vks_clue_needs needs,
                                vks_clue_jobs *jobs, vks_error *error);

/* Starts to follow the points into this frame. `searched` says that it will have detections. */
vks_status vks_start_clues(vks_clue_jobs *jobs, const void *pixels, const vks_keypoint_list *points,
                           bool searched, vks_error *error);

/* `detections` is NULL for a frame that was not searched. The clues last until the next start. */
vks_status vks_finish_clues(vks_clue_jobs *jobs, const vks_box_list *detections, vks_clues *clues,
                            vks_error *error);

void vks_free_clue_jobs(vks_clue_jobs *jobs);

#endif
