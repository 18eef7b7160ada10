/* One object that takes a video's frames and gives tracks. It detects in some frames, carries the
 * boxes through the others by optical flow, and tells objects apart by their colours. Needs
 * vksight::runner.
 *
 * Call vks_follower_run for each frame. To decode the next frame while the device works, call
 * vks_follower_submit and vks_follower_collect in turn. A frame of another size, format or rotation
 * ends all tracks; no id is used twice.
 *
 * Threads: as for a detector. */
#ifndef VKSIGHT_FOLLOWER_H
#define VKSIGHT_FOLLOWER_H

#include <vksight/detector.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_follower vks_follower;

/* The search keeps nested boxes, since a weak, tall box would hide the people inside it. Where it
 * is for vks_model_people() alone, two things follow that model's faults:
 * - With model_range and no min_height, frames below 1080p are searched enlarged, up to twice.
 * - A sure_height of 0 becomes the height of the model's box. */
typedef struct vks_follower_desc {
    size_t struct_size;
    const vks_detector_desc *detector; /* The runner and the search. No default. */
    const vks_tracker_desc *tracker;   /* Its frame_size is not read. NULL: the defaults. */
    uint32_t every;                    /* Detect in every Nth frame. Default 5. */
} vks_follower_desc;

VKS_API void vks_follower_defaults(vks_follower_desc *desc, size_t size);

VKS_API vks_status vks_follower_create(const vks_follower_desc *desc, vks_follower **follower,
                                       vks_error *error);

/* The same with the defaults for a model, and so with a runner of its own. */
VKS_API vks_status vks_follower_open(const vks_model *model, vks_follower **follower,
                                     vks_error *error);

/* As vks_detector_set_pixel_aspect. */
VKS_API vks_status vks_follower_set_pixel_aspect(vks_follower *follower, double aspect,
                                                 vks_error *error);

/* `*tracking` is valid until the follower takes another frame. If a frame fails on the device, all
 * tracks end. */
VKS_API vks_status vks_follower_run(vks_follower *follower, const vks_frame *frame,
                                    const void *pixels, const vks_tracking **tracking,
                                    vks_error *error);

/* The two halves of vks_follower_run. The pixels are copied, and may be freed at once. */
VKS_API vks_status vks_follower_submit(vks_follower *follower, const vks_frame *frame,
                                       const void *pixels, vks_error *error);
VKS_API vks_status vks_follower_collect(vks_follower *follower, const vks_tracking **tracking,
                                        vks_error *error);

VKS_API void vks_follower_destroy(vks_follower *follower);

#ifdef __cplusplus
}
#endif
#endif
