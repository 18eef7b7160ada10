/* Gives boxes an identity that lasts from frame to frame. It runs on the host and needs no Vulkan.
 *
 * For each frame:
 *   1. Optionally, run sparse flow on vks_tracker_get_points, from the previous frame to this one.
 *   2. Optionally, detect, and optionally take the signatures of those boxes (signature.h).
 *   3. Call vks_tracker_step with whichever results there are, and read vks_tracker_get_tracks.
 *
 * A track moves with its points. Without flow, or behind something, it keeps its velocity.
 * Detections go to the tracks of their model that they fit best, by place and by signature. A track
 * that a search has missed, and that flow does not see moving, is soon lost: it is left out of the
 * list, but a detection near by can bring it back with its id.
 *
 * Threads: use a tracker from one thread at a time. Trackers are independent. */
#ifndef VKSIGHT_TRACK_H
#define VKSIGHT_TRACK_H

#include <vksight/boxes.h>
#include <vksight/points.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_TRACKER_MAX_TRACKS 1024
#define VKS_TRACKER_POINTS 24 /* For each track. */

typedef struct vks_tracker vks_tracker;

typedef struct vks_tracker_desc {
    size_t struct_size;
    vks_size frame_size; /* Upright. A track ends when its centre leaves it. No default. */
    uint32_t max_tracks; /* Whether listed or not. Default 256. */
    /* The intersection over union that lets a detection continue a track. Default 0.2. */
    float min_overlap;
    /* A track is listed from this detection on, or at once if the first search found it. Default 2.
     */
    uint32_t min_detections;
    /* It also needs one detection of this height or of this score, unless flow has seen it move by
     * half its height against the background. That keeps out small, weak boxes on the scenery. */
    int32_t sure_height; /* Default 0, which every box has. */
    float sure_score;    /* Default 1.5. */
    /* A miss ends a track that has gone undetected for more frames than this, or that has now been
     * missed more times in a row than it was ever detected. Default 60. */
    uint32_t max_unseen;
} vks_tracker_desc;

VKS_API void vks_tracker_defaults(vks_tracker_desc *desc, size_t size);

typedef struct vks_track {
    vks_box box;         /* Clipped to the frame. Its other fields are the last detection's. */
    uint32_t id;         /* From 1, and never used again. */
    uint32_t detections; /* How many it has had. */
    uint32_t unseen;     /* Frames since the last of them. */
    uint32_t reserved;
} vks_track;

typedef struct vks_track_list {
    uint32_t count;     /* The number of tracks that follow, oldest first. */
    uint32_t found;     /* `count`, and the last detections that there was no room for. */
    uint32_t truncated; /* 1 if there were any of those. */
    uint32_t reserved;
} vks_track_list;

static inline const vks_track *vks_tracks(const vks_track_list *list) {
    return (const vks_track *)(list + 1);
}

/* This is the only call that allocates. */
VKS_API vks_status vks_tracker_create(const vks_tracker_desc *desc, vks_tracker **tracker,
                                      vks_error *error);

/* Goes on by one frame. `moved` and `flows` are sparse flow's two outputs, or both NULL.
 * `detections` is NULL for a frame that was not searched; only its first max_tracks count.
 * `signatures` has one for each of those, or is NULL. */
VKS_API vks_status vks_tracker_step(vks_tracker *tracker, const vks_keypoint_list *moved,
                                    const vks_flow_list *flows, const vks_box_list *detections,
                                    const vks_descriptor_list *signatures, vks_error *error);

/* Both lists last as long as the tracker, and each step rewrites them. The points have the size of
 * a port for max_tracks * VKS_TRACKER_POINTS. */
VKS_API const vks_track_list *vks_tracker_get_tracks(const vks_tracker *tracker);
VKS_API const vks_keypoint_list *vks_tracker_get_points(const vks_tracker *tracker);

VKS_API void vks_tracker_destroy(vks_tracker *tracker);

#ifdef __cplusplus
}
#endif
#endif
