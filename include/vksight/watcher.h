/* One object that takes a renderer's frames, and gives boxes and tracks. It only records into your
 * command buffers, and after its creation it neither allocates nor compiles. overlay.h draws its
 * results.
 *
 * It searches at one size, that of its description's frame, and scales each picture to fit that. So
 * the view, its size, its exposure and the region of interest may all change in every frame.
 *
 * Threads: use a watcher from one thread at a time. Submit its frames to one queue, in the order in
 * which they were recorded. Destroy it before its context. */
#ifndef VKSIGHT_WATCHER_H
#define VKSIGHT_WATCHER_H

#include <vksight/task.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_watcher vks_watcher;

typedef struct vks_watcher_desc {
    size_t struct_size;
    /* A view of the size to search at: the usual one, or a smaller one to save time. No default. */
    vks_frame frame;

    const vks_model *model; /* Searched as by vks_hog_detect_defaults. */
    /* Unless NULL, the default, it replaces `model`: a description from vks_hog_detect_defaults,
     * with no roi. Its heights are in pixels of the frame above. Its own frame, batch_size,
     * slot_count, part_count and vertex_count are not read. */
    const vks_hog_desc *search;
    const vks_timed_tracker_desc *tracker; /* NULL, the default: vks_task_tracker_defaults. */

    uint32_t slot_count;  /* At least your frames in flight: 1 to VKS_PLAN_MAX_SLOTS. Default 3. */
    uint32_t part_count;  /* Each search is spread over this many frames. Default 1. */
    VkImageLayout layout; /* Of the views. Default SHADER_READ_ONLY_OPTIMAL. */
    uint32_t reserved;    /* Must be 0. */
} vks_watcher_desc;

/* For watching with `model`. It has no default, so that a program links only those that it
 * names. */
VKS_API void vks_watcher_defaults(vks_watcher_desc *desc, size_t size, const vks_model *model);

/* Allocates all its memory, and compiles the pipelines that `context` lacks.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_watcher_create(vks_context *context, const vks_watcher_desc *desc,
                                      vks_watcher **watcher, vks_error *error);

/* Call this once in each frame, outside a render pass, when the previous frame of `slot` has
 * finished. It takes in that frame's results, and records this frame's share of the work into
 * `commands`, with all the barriers that it needs. It disturbs the same state as vks_plan_record.
 *
 * `view` is as for vks_plan_bind_view, and holds `frame` in its top-left corner. It must be grey or
 * not, and have the same ycbcr_sampler, as the description's. `seconds` is the picture's time on
 * any clock, which may stand still but not run backwards.
 *
 * `*tracking` gets the tracks as expected at that time, in pixels of the upright frame, and is
 * valid until the next frame is recorded. `tracking` may be NULL. A call that fails records
 * nothing. A frame that you record but do not submit costs its search, and at most the next.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED for a view format that it cannot read, or a device
 * error. */
VKS_API vks_status vks_watcher_record(vks_watcher *watcher, uint32_t slot, VkCommandBuffer commands,
                                      const vks_frame *frame, VkImageView view, double seconds,
                                      const vks_tracking **tracking, vks_error *error);

/* The newest finished search, with its picture's time and size. It is NULL before the first, and
 * after a cut. Valid until the next frame is recorded. */
VKS_API const vks_detections *vks_watcher_get_detections(const vks_watcher *watcher);

/* Later frames are searched only in `region`, in their upright pixels. All 0, the default:
 * everywhere. The part that lies inside a frame is scaled to fit the searched size, so a small
 * region is magnified.
 * Fails: VKS_INVALID_ARGUMENT for a side below 1. */
VKS_API vks_status vks_watcher_set_region(vks_watcher *watcher, vks_rect region, vks_error *error);

/* The next frame begins a new scene, at any time. All tracks end there, and the searches that are
 * under way are dropped. */
VKS_API void vks_watcher_cut(vks_watcher *watcher);

/* No frame that it recorded may still be running. */
VKS_API void vks_watcher_destroy(vks_watcher *watcher);

#ifdef __cplusplus
}
#endif
#endif
