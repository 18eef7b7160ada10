/* Copies a camera's planes into one frame. */
#include <vksight/planes.h>

#include "base/error.h"
#include "passes/frame/layout.h"

static vks_size chroma_size(const vks_frame *frame) {
    return (vks_size){(frame->width + 1) / 2, (frame->height + 1) / 2};
}

static vks_status check_plane(const char *name, const vks_plane *plane, vks_size samples,
                              uint32_t sample_size, vks_error *error) {
    if (!plane->data)
        return VKS_INVALID(error, "the %s plane's data is NULL", name);
    if (plane->pixel_stride == 0)
        return VKS_INVALID(error, "the %s plane's pixel stride is 0; it must be at least 1", name);
    const unsigned long long row_size =
        (unsigned long long)(samples.width - 1) * plane->pixel_stride + sample_size;
    if (plane->row_stride < row_size)
        return VKS_INVALID(error, "the %s plane's row stride is %u; a row of %d needs %llu bytes",
                           name, plane->row_stride, samples.width, row_size);
    const unsigned long long size =
        (unsigned long long)(samples.height - 1) * plane->row_stride + row_size;
    if (plane->size < size)
        return VKS_INVALID(error,
                           "the %s plane is too short: it has %zu bytes, and %d x %d with a row "
                           "stride of %u and a pixel stride of %u need %llu",
                           name, plane->size, samples.width, samples.height, plane->row_stride,
                           plane->pixel_stride, size);
    return VKS_OK;
}

static vks_status check_planes(const vks_frame *frame, const vks_plane *planes, uint32_t count,
                               vks_frame_layout *layout, vks_error *error) {
    VKS_REQUIRE(error, frame);
    VKS_REQUIRE(error, planes);
    if (frame->format == VKS_FORMAT_IMAGE_VIEW)
        return VKS_INVALID(error, "frame.format is VKS_FORMAT_IMAGE_VIEW, which has no planes");
    vks_size upright;
    VKS_TRY(vks_check_frame(frame, &upright, error));
    VKS_TRY(vks_lay_out_frame(frame, layout, error));
    if (layout->size > SIZE_MAX / 2)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "the frame's %llu bytes cannot be addressed",
                        (unsigned long long)layout->size);
    const uint32_t needed = layout->ycbcr ? 3 : 1;
    if (count != needed)
        return VKS_INVALID(error, "count is %u; this format has %u", count, needed);
    const char *first = layout->ycbcr ? "Y" : "only";
    if (planes[0].pixel_stride != layout->pixel_size)
        return VKS_INVALID(error, "the %s plane's pixel stride is %u; it must be %u", first,
                           planes[0].pixel_stride, layout->pixel_size);
    VKS_TRY(check_plane(first, &planes[0], (vks_size){frame->width, frame->height},
                        layout->pixel_size, error));
    if (!layout->ycbcr)
        return VKS_OK;
    VKS_TRY(check_plane("U (Cb)", &planes[1], chroma_size(frame), 1, error));
    return check_plane("V (Cr)", &planes[2], chroma_size(frame), 1, error);
}

vks_status vks_planes_check(const vks_frame *frame, const vks_plane *planes, uint32_t count,
                            size_t *packed_size, vks_error *error) {
    vks_frame_layout layout;
    VKS_TRY(check_planes(frame, planes, count, &layout, error));
    if (packed_size)
        *packed_size = (size_t)layout.size;
    return VKS_OK;
}

static const uint8_t *row_of(const vks_plane *plane, size_t row) {
    return (const uint8_t *)plane->data + row * plane->row_stride;
}

static inline void interleave(const uint8_t *first, size_t first_step, const uint8_t *second,
                              size_t second_step, size_t count, uint8_t *restrict pairs) {
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = first[i * first_step];
        pairs[2 * i + 1] = second[i * second_step];
    }
}

/* The steps that phones have are written as constants, so that compilers make vector code. */
static void pack_chroma(const vks_plane *first, const vks_plane *second, vks_size size,
                        size_t stride, uint8_t *pairs) {
    const size_t count = (size_t)size.width;
    const uint32_t step = first->pixel_stride == second->pixel_stride ? first->pixel_stride : 0;
    for (size_t row = 0; row < (size_t)size.height; row++) {
        const uint8_t *left = row_of(first, row), *right = row_of(second, row);
        uint8_t *to = pairs + row * stride;
        if (step == 1)
            interleave(left, 1, right, 1, count, to);
        else if (step == 2)
            interleave(left, 2, right, 2, count, to);
        else
            interleave(left, first->pixel_stride, right, second->pixel_stride, count, to);
    }
}

vks_status vks_planes_pack(const vks_frame *frame, const vks_plane *planes, uint32_t count,
                           void *pixels, vks_error *error) {
    VKS_REQUIRE(error, pixels);
    vks_frame_layout layout;
    VKS_TRY(check_planes(frame, planes, count, &layout, error));
    uint8_t *bytes = pixels;
    for (size_t row = 0; row < (size_t)frame->height; row++)
        memcpy(bytes + row * layout.row_stride, row_of(&planes[0], row),
               (size_t)frame->width * layout.pixel_size);
    if (layout.ycbcr)
        pack_chroma(&planes[layout.blue_first ? 1 : 2], &planes[layout.blue_first ? 2 : 1],
                    chroma_size(frame), layout.chroma_stride, bytes + layout.chroma_offset);
    return VKS_OK;
}
