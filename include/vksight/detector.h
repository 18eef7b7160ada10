/* One object that takes frames of any size and format, and gives their boxes. It makes a plan for
 * each kind of frame, and keeps the ones used last. Needs vksight::runner.
 *
 * One at a time:  vks_detector_run.
 * Pipelined:      vks_detector_submit up to frames_in_flight frames, and vks_detector_collect each,
 *                 in the same order. To spare a copy, decode into vks_detector_reserve's memory.
 *
 * A frame that is too large for the device is searched at the largest size that fits. Settings and
 * boxes always refer to the frame as it was given.
 *
 * Threads: use a detector, and all else on its runner, from one thread at a time. Meanwhile any
 * threads may reserve, fill and release memory; that is where plans are made, and the runner's log
 * is then called on them. Destroy the detectors before their runner. */
#ifndef VKSIGHT_DETECTOR_H
#define VKSIGHT_DETECTOR_H

#include <vksight/runner.h>
#include <vksight/task.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_DETECTOR_MAX_FRAMES 64
#define VKS_DETECTOR_MAX_PLANS 64
#define VKS_DETECTOR_MAX_ASPECT 8

typedef struct vks_detector vks_detector;

typedef struct vks_detector_desc {
    size_t struct_size;
    vks_runner *runner; /* NULL, the default: the detector makes its own. */

    /* What to look for. The detector copies the models. */
    const vks_model *model; /* Searched as by vks_hog_detect_defaults. */
    /* Unless NULL, the default, it replaces `model`: a description from vks_hog_detect_defaults or
     * vks_hog_opencv_defaults. Its frame, batch_size, slot_count and part_count are not read. */
    const vks_hog_desc *search;

    /* A frame with more hits than the search's max_hits runs again, with room for up to this many.
     * More than the grouping allows means as many as it allows. Default 0: it does not. */
    uint32_t retry_hits;
    /* Group with vks_hog_meanshift and this threshold, not as the search says. Default false. */
    bool meanshift;
    double meanshift_threshold; /* Default 2. */

    uint32_t frames_in_flight; /* The most that are reserved or submitted at one time. Default 3. */
    /* The most plans to keep, unless more hold frames. Idle ones also go once they take more
     * together than the search's memory_budget. Default 8. */
    uint32_t max_plans;
} vks_detector_desc;

/* For detecting with `model`. NULL means vks_model_people(). */
VKS_API void vks_detector_defaults(vks_detector_desc *desc, size_t size, const vks_model *model);

/* Settings that no frame could suit are refused here.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_NO_DEVICE if it makes its own runner, or a
 * device error. */
VKS_API vks_status vks_detector_create(const vks_detector_desc *desc, vks_detector **detector,
                                       vks_error *error);

/* vks_detector_create with the defaults for `model`, and so with a runner of its own.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_NO_DEVICE, or a device error. */
VKS_API vks_status vks_detector_open(const vks_model *model, vks_detector **detector,
                                     vks_error *error);

/* `aspect` is the width of a stored pixel over its height, for the frames submitted from now on.
 * Unless it is within 2% of 1, the default, a frame is stretched on the host and searched as it is
 * displayed.
 * Fails: VKS_INVALID_ARGUMENT beyond VKS_DETECTOR_MAX_ASPECT or its inverse. */
VKS_API vks_status vks_detector_set_pixel_aspect(vks_detector *detector, double aspect,
                                                 vks_error *error);

/* Searches `pixels`, which lie as `frame` says, and waits. `found` gets the boxes, which are valid
 * until the next frame is collected. No other frame may have been submitted.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_detector_run(vks_detector *detector, const vks_frame *frame,
                                    const void *pixels, const vks_detections **found,
                                    vks_error *error);

/* Points `pixels` at the memory from which the device takes such a `frame`. Pass it to
 * vks_detector_submit with the same frame, or give it back with vks_detector_release.
 * Fails: VKS_INVALID_ARGUMENT (also with frames_in_flight frames under way), VKS_UNSUPPORTED, or a
 * device error. */
VKS_API vks_status vks_detector_reserve(vks_detector *detector, const vks_frame *frame,
                                        void **pixels, vks_error *error);

/* Gives back reserved `pixels` that will not be submitted. Any other pointer is ignored. */
VKS_API void vks_detector_release(vks_detector *detector, const void *pixels);

/* Starts on `pixels`, which lie as `frame` says, in any format but VKS_FORMAT_IMAGE_VIEW. Pixels
 * that were not reserved are copied, and may be freed at once.
 * Fails: VKS_INVALID_ARGUMENT (also with frames_in_flight frames under way), VKS_UNSUPPORTED, or a
 * device error. */
VKS_API vks_status vks_detector_submit(vks_detector *detector, const vks_frame *frame,
                                       const void *pixels, vks_error *error);

/* Waits for the oldest frame that was submitted, which leaves the detector even if this fails.
 * `found` gets its boxes, which are valid until the next frame is collected.
 * Fails: VKS_INVALID_ARGUMENT if no frame is waiting, VKS_UNSUPPORTED if retry_hits needs too large
 * a plan, or a device error. */
VKS_API vks_status vks_detector_collect(vks_detector *detector, const vks_detections **found,
                                        vks_error *error);

/* The number of frames that were submitted and not yet collected. */
VKS_API uint32_t vks_detector_get_pending(const vks_detector *detector);

/* Waits for the frames in flight. */
VKS_API void vks_detector_destroy(vks_detector *detector);

#ifdef __cplusplus
}
#endif
#endif
