/* One object that takes a video's frames and gives tracks. It detects, measures the camera's motion
 * by optical flow, tells objects apart by their colours, and ends all tracks when it sees a cut.
 * Needs vksight::runner.
 *
 * Call vks_follower_run for each frame. To decode the next frame while the device works, call
 * vks_follower_submit and vks_follower_collect in turn. Tracks survive a change of the frames' size
 * or format, but not of their rotation or mirroring. No id is used twice.
 *
 * Threads: as for a detector. */
#ifndef VKSIGHT_FOLLOWER_H
#define VKSIGHT_FOLLOWER_H

#include <vksight/detector.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_follower vks_follower;

/* The follower changes the search in these ways:
 * - It keeps nested boxes, since a weak, tall box would hide the people inside it.
 * - For the timed tracker, it also finds weak boxes, and a max_proposals of 0 means 256.
 * - For vks_model_people() alone, with model_range and no min_height, frames below 1080p are
 *   searched enlarged, up to twice. A sure_height of 0 becomes the height of that model's box. */
typedef struct vks_follower_desc {
    size_t struct_size;
    const vks_detector_desc *detector;     /* The runner and the search. No default. */
    const vks_timed_tracker_desc *tracker; /* NULL, the default: vks_task_tracker_defaults. */
    /* Unless NULL, the default, the tracker that counts frames is used instead; frame_size is not
     * read. Its tracks have whole pixels and 0 for velocities and `unseen`, and they end at any
     * change of the frames' layout. */
    const vks_tracker_desc *frame_tracker;
    /* Detect in every Nth frame. Default 0, which means 1, or 5 with a frame_tracker. */
    uint32_t every;
} vks_follower_desc;

VKS_API void vks_follower_defaults(vks_follower_desc *desc, size_t size);

/* Checks the search and the tracker. Plans are made at the first frame.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_NO_DEVICE if it makes its own runner, or a
 * device error. */
VKS_API vks_status vks_follower_create(const vks_follower_desc *desc, vks_follower **follower,
                                       vks_error *error);

/* vks_follower_create with the defaults for `model`, and so with a runner of its own.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_NO_DEVICE, or a device error. */
VKS_API vks_status vks_follower_open(const vks_model *model, vks_follower **follower,
                                     vks_error *error);

/* `aspect` is that of vks_detector_set_pixel_aspect.
 * Fails: VKS_INVALID_ARGUMENT. */
VKS_API vks_status vks_follower_set_pixel_aspect(vks_follower *follower, double aspect,
                                                 vks_error *error);

/* Takes the next picture: `pixels`, which lie as `frame` says, at `time` in seconds. `tracking`
 * gets the tracks, which are valid until the follower takes another frame. If a frame fails on the
 * device, all tracks end.
 * Fails: VKS_INVALID_ARGUMENT (also if the time is not finite, or is before the last frame's),
 * VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_follower_run(vks_follower *follower, double time, const vks_frame *frame,
                                    const void *pixels, const vks_tracking **tracking,
                                    vks_error *error);

/* The first half of vks_follower_run, with its `time`, `frame` and `pixels`. The pixels are copied,
 * and may be freed at once.
 * Fails: VKS_INVALID_ARGUMENT (also if a frame is waiting), VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_follower_submit(vks_follower *follower, double time, const vks_frame *frame,
                                       const void *pixels, vks_error *error);

/* The second half of vks_follower_run: waits, and sets `tracking`.
 * Fails: VKS_INVALID_ARGUMENT if no frame is waiting, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_follower_collect(vks_follower *follower, const vks_tracking **tracking,
                                        vks_error *error);

/* The next frame that is submitted begins a new scene: it has new tracks, and may have any time. */
VKS_API void vks_follower_cut(vks_follower *follower);

VKS_API void vks_follower_destroy(vks_follower *follower);

#ifdef __cplusplus
}
#endif
#endif
