/* Frames whose planes lie apart, with strides of their own, as in Android's YUV_420_888. These
 * calls run on the host, and need no device.
 *
 * Threads: any number, at any time. */
#ifndef VKSIGHT_PLANES_H
#define VKSIGHT_PLANES_H

#include <vksight/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_plane {
    const void *data;      /* Its first sample. */
    size_t size;           /* The bytes that may be read. They may end with the last sample. */
    uint32_t row_stride;   /* Bytes from a row to the next. */
    uint32_t pixel_stride; /* Bytes from a sample to the next. */
} vks_plane;

/* Checks that `count` `planes` hold the picture that `frame` describes, and sets `packed_size`,
 * unless it is NULL, to the bytes that vks_planes_pack needs.
 *
 * NV12 and NV21 alike take three planes: Y, Cb and Cr. The last two have half the width and height,
 * rounded up, and any pixel stride. The other formats take one. A first plane's pixel stride is the
 * size of its pixels.
 * Fails: VKS_INVALID_ARGUMENT, or VKS_UNSUPPORTED for a frame too large to address. */
VKS_API vks_status vks_planes_check(const vks_frame *frame, const vks_plane *planes, uint32_t count,
                                    size_t *packed_size, vks_error *error);

/* Checks the same, and copies the samples of `count` `planes` into `pixels`, laid out as `frame`
 * says. That may be the memory of vks_detector_reserve or vks_job_get_input, and must not overlap
 * the planes.
 * Fails: VKS_INVALID_ARGUMENT, or VKS_UNSUPPORTED for a frame too large to address. */
VKS_API vks_status vks_planes_pack(const vks_frame *frame, const vks_plane *planes, uint32_t count,
                                   void *pixels, vks_error *error);

#ifdef __cplusplus
}
#endif
#endif
