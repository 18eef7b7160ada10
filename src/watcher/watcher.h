/* The inside of a watcher, which the overlay reads too. */
#ifndef VKS_WATCHER_WATCHER_H
#define VKS_WATCHER_WATCHER_H

#include "gpu/context.h"
#include "tasks/score_scale.h"

#include <vksight/buffer.h>
#include <vksight/watcher.h>

/* A strip around a box, through each corner's outer and inner point. */
#define VKS_OUTLINE_VERTICES 10

/* A frame that a search began with. */
typedef struct vks_picture {
    uint64_t number; /* From 1. */
    double time;
    vks_size size;   /* Upright. */
    vks_rect region; /* What was searched. */
    double scale;    /* Its pixels for each searched pixel. */
} vks_picture;

/* Where a search leaves its vks_box_list, in searched pixels. */
typedef struct vks_result {
    vks_buffer *list;
    vks_picture picture;
} vks_result;

typedef struct vks_watcher_slot {
    vks_result *result; /* The newest one at the time, which its frame may draw from. */
    bool writes_result;
} vks_watcher_slot;

/* The finished searches, on the host. */
typedef struct vks_findings {
    vks_score_scale scale;
    uint32_t capacity;
    vks_box *all_boxes;
    vks_box_list *list; /* Behind `detections`. */
    vks_detections detections;
    bool has_detections;
    uint64_t last_number; /* Results of pictures up to this one come too late. */
    vks_timed_tracker *tracker;
    vks_timed_track *tracks;
} vks_findings;

struct vks_watcher {
    vks_context *context;
    vks_plan *plan;
    vks_size searched_size;
    int32_t height_cap; /* In searched pixels. */
    VkImageLayout layout;

    vks_rect region;
    bool begins_scene;
    double time;
    uint32_t next_part;
    vks_picture searching;
    vks_result *newest; /* The last to be recorded, or NULL. */
    vks_result results[VKS_PLAN_MAX_SLOTS];
    vks_watcher_slot slots[VKS_PLAN_MAX_SLOTS];

    vks_findings findings;
    vks_tracking tracking;
};

/* Empties a result's list in a way that shows whether the device has written it since. */
vks_status vks_reset_result(const vks_result *result, vks_error *error);

/* Hands a finished result to the findings and their tracker. `*is_news` is false if its frame never
 * ran, or if it comes too late. */
vks_status vks_collect_result(vks_watcher *watcher, const vks_result *result, bool *is_news,
                              vks_error *error);

/* Sets the watcher's `tracking`, with no detections. */
vks_status vks_predict_tracks(vks_watcher *watcher, const vks_picture *picture, vks_error *error);

#endif
