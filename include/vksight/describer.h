/* One object that takes frames of any size and format, and gives their HOG descriptors, as
 * cv::HOGDescriptor::compute does, or the scores of given windows. They come a band of rows at a
 * time, so that output of any size fits the device. Needs vksight::runner.
 *
 * Threads: use a describer, and all else on its runner, from one thread at a time. Destroy the
 * describers before their runner. */
#ifndef VKSIGHT_DESCRIBER_H
#define VKSIGHT_DESCRIBER_H

#include <vksight/hog.h>
#include <vksight/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_describer vks_describer;

/* Some rows of a frame's grid of windows. Locations are a grid of one column. */
typedef struct vks_descriptor_band {
    size_t struct_size;
    const float *values;    /* row_count x columns x length. Valid until the callback returns. */
    uint32_t length;        /* Of one descriptor, or 1 for a score. */
    uint32_t columns, rows; /* Of the whole grid. */
    uint32_t first_row, row_count;
} vks_descriptor_band;

/* Returning false ends the call with VKS_CANCELLED. */
typedef bool (*vks_band_callback)(void *user, const vks_descriptor_band *band);

/* `desc` comes from vks_hog_describe_defaults, or for scores from vks_hog_locations_defaults. Its
 * frame, batch_size, slot_count, first_row and row_count are not read. The describer copies the
 * model and the locations.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_describer_create(vks_runner *runner, const vks_hog_desc *desc,
                                        vks_describer **describer, vks_error *error);

/* Describes `pixels`, which lie as `frame` says, in any format but VKS_FORMAT_IMAGE_VIEW. Calls
 * `take` with `user` for each band, from the top, or once with 0 rows if the frame holds no window.
 * A run of like frames shares one plan, if each has a single band.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_CANCELLED, or a device error. */
VKS_API vks_status vks_describer_run(vks_describer *describer, const vks_frame *frame,
                                     const void *pixels, vks_band_callback take, void *user,
                                     vks_error *error);

/* Frees the describer and its plan. */
VKS_API void vks_describer_destroy(vks_describer *describer);

#ifdef __cplusplus
}
#endif
#endif
