/* Two trackers, which give boxes an identity that lasts. They run on the host, need no Vulkan, take
 * boxes from any detector, and allocate only when they are created.
 *
 *   vks_timed_tracker   counts seconds. Detections may come late, irregularly and at any size.
 *   vks_tracker         counts frames of one size, and follows optical flow between searches.
 *
 * Threads: use a tracker from one thread at a time. Trackers are independent. */
#ifndef VKSIGHT_TRACK_H
#define VKSIGHT_TRACK_H

#include <vksight/boxes.h>
#include <vksight/model.h>
#include <vksight/points.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_TRACKER_MAX_TRACKS 1024

/* The timed tracker. Call vks_timed_tracker_update whenever a search has finished, with the time of
 * its picture, and vks_timed_tracker_predict whenever you need boxes. Times are seconds on any one
 * clock. Pictures of different sizes are taken to show the same view, stretched to fit.
 *
 * A call fails with VKS_INVALID_ARGUMENT, and changes nothing, if a number is not finite or is out
 * of range, or if a picture is older than the one before it. */
typedef struct vks_timed_tracker vks_timed_tracker;

typedef struct vks_timed_tracker_desc {
    size_t struct_size;
    uint32_t max_tracks; /* Whether listed or not. Default 256. */
    /* A box of this score can begin a track. Default: the model's, less 0.75 with a refiner. */
    float threshold;
    /* A box that scores up to this much less can only continue one. To get such boxes, set the
     * detector's own threshold to threshold - weak_margin. Default 3 with a refiner, else 0.5. */
    float weak_margin;
    /* A box that scores this much more is listed at once, as are all of a scene's first search; the
     * others must be seen again. Above 0. Default 2 with a refiner, else 1. */
    float sure_margin;
    double max_unseen; /* The seconds for which an undetected object keeps its id. Default 3. */
} vks_timed_tracker_desc;

/* For the scores of `model`. NULL means another detector, with scores from 0 to 1: a threshold of
 * 0.5, a weak_margin of 0.4 and a sure_margin of 0.3. */
VKS_API void vks_timed_tracker_defaults(vks_timed_tracker_desc *desc, size_t size,
                                        const vks_model *model);

typedef struct vks_timed_track {
    vks_box box; /* Rounded, and clipped to the frame. Its other fields are the last detection's. */
    uint32_t id; /* From 1, and never used again. */
    uint32_t detections;          /* How many it has had. */
    float x, y, width, height;    /* The box, neither rounded nor clipped. */
    float velocity_x, velocity_y; /* Of its centre, in pixels a second. */
    float unseen;                 /* Seconds since the picture of its last detection. */
    uint32_t reserved[3];
} vks_timed_track;

/* The tracks at one moment. The object that gave them owns all of it. */
typedef struct vks_tracking {
    size_t struct_size;
    const vks_timed_track *tracks; /* Oldest first. */
    uint32_t count;
    vks_size frame_size;
    bool truncated; /* There were more objects than max_tracks. */
    /* From the objects of task.h, if a search ended with this frame. Otherwise NULL. */
    const struct vks_detections *detections;
} vks_tracking;

/* Allocates all that max_tracks tracks need.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_timed_tracker_create(const vks_timed_tracker_desc *desc,
                                            vks_timed_tracker **tracker, vks_error *error);

/* Takes all that a search found in the picture of `time`, even if that is nothing. The `count`
 * `boxes` are in pixels of `frame_size`, and only the first VKS_TRACKER_MAX_TRACKS count.
 * `signatures` is NULL, or has VKS_SIGNATURE_SIZE bytes for each box (signature.h), which help to
 * tell objects apart.
 * Fails: VKS_INVALID_ARGUMENT. */
VKS_API vks_status vks_timed_tracker_update(vks_timed_tracker *tracker, double time,
                                            vks_size frame_size, const vks_box *boxes,
                                            uint32_t count, const void *signatures,
                                            vks_error *error);

/* Gives the tracks as they are expected at any `time`, in pixels of `frame_size`. A late update is
 * blended in from the time that was last asked for, so that boxes do not jump. `*tracking` is valid
 * until the next call of this function.
 * Fails: VKS_INVALID_ARGUMENT. */
VKS_API vks_status vks_timed_tracker_predict(vks_timed_tracker *tracker, double time,
                                             vks_size frame_size, const vks_tracking **tracking,
                                             vks_error *error);

/* Optional, before the update for the picture of `time`: since the last picture, the background has
 * grown by `zoom` (0.1 to 10) about the frame's centre, and then moved `right` and `down` by these
 * shares of the frame's width and height (-10 to 10). Without it, the boxes alone show that.
 * Fails: VKS_INVALID_ARGUMENT. */
VKS_API vks_status vks_timed_tracker_move_camera(vks_timed_tracker *tracker, double time,
                                                 double right, double down, double zoom,
                                                 vks_error *error);

/* Ends all tracks: a new scene begins at `time`, which may also set the clock back. Until a picture
 * of that time or later has come, earlier ones are ignored.
 * Fails: VKS_INVALID_ARGUMENT. */
VKS_API vks_status vks_timed_tracker_cut(vks_timed_tracker *tracker, double time, vks_error *error);

VKS_API void vks_timed_tracker_destroy(vks_timed_tracker *tracker);

/* The tracker that counts frames. For each frame:
 *   1. Optionally, run sparse flow on vks_tracker_get_points, from the previous frame to this one.
 *      A window of about 11 x 11 sees little of the background around a distant person.
 *   2. Optionally, detect, and optionally take the signatures of those boxes (signature.h).
 *   3. Call vks_tracker_step with whichever results there are, and read vks_tracker_get_tracks.
 *
 * A track moves with its points. Without flow, or behind something, it keeps its velocity.
 * Detections go to the tracks of their model that they fit best, by place and by signature. A track
 * that a search has missed, and that flow does not see moving, is soon lost: it is left out of the
 * list, but a detection near by can bring it back with its id. A track ends when it is missed on
 * its way out at the frame's edge, or is lost there. */
typedef struct vks_tracker vks_tracker;

#define VKS_TRACKER_POINTS 24 /* For each track. */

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

/* The `count` tracks that follow `list`. */
static inline const vks_track *vks_tracks(const vks_track_list *list) {
    return (const vks_track *)(list + 1);
}

/* Allocates all that max_tracks tracks need.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_tracker_create(const vks_tracker_desc *desc, vks_tracker **tracker,
                                      vks_error *error);

/* Goes on by one frame. `moved` and `flows` are sparse flow's two outputs, or both NULL.
 * `detections` is NULL for a frame that was not searched; only its first max_tracks count.
 * `signatures` has one for each of those, or is NULL.
 * Fails: VKS_INVALID_ARGUMENT (also for a score that is not finite). */
VKS_API vks_status vks_tracker_step(vks_tracker *tracker, const vks_keypoint_list *moved,
                                    const vks_flow_list *flows, const vks_box_list *detections,
                                    const vks_descriptor_list *signatures, vks_error *error);

/* The tracks. The list lasts as long as the tracker, and each step rewrites it. */
VKS_API const vks_track_list *vks_tracker_get_tracks(const vks_tracker *tracker);

/* The points for sparse flow to follow, in the size of a port for max_tracks * VKS_TRACKER_POINTS.
 * The list lasts as long as the tracker, and each step rewrites it. */
VKS_API const vks_keypoint_list *vks_tracker_get_points(const vks_tracker *tracker);

VKS_API void vks_tracker_destroy(vks_tracker *tracker);

#ifdef __cplusplus
}
#endif
#endif
