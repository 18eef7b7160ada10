#include "passes/frame/layout.h"

#include "base/error.h"
#include "base/numbers.h"

#include <float.h>

/* What a shader reads from a view. */
typedef enum texel_kind { UNORM, UNORM_565, UNORM_10, FLOATS, DECODED_SRGB } texel_kind;

typedef struct view_format {
    VkFormat format;
    texel_kind kind;
    bool grey;
} view_format;

static const view_format view_formats[] = {{VK_FORMAT_R8_UNORM, UNORM, true},
                                           {VK_FORMAT_R8_SRGB, DECODED_SRGB, true},
                                           {VK_FORMAT_R8G8B8A8_UNORM, UNORM, false},
                                           {VK_FORMAT_R8G8B8A8_SRGB, DECODED_SRGB, false},
                                           {VK_FORMAT_B8G8R8A8_UNORM, UNORM, false},
                                           {VK_FORMAT_B8G8R8A8_SRGB, DECODED_SRGB, false},
                                           {VK_FORMAT_R5G6B5_UNORM_PACK16, UNORM_565, false},
                                           {VK_FORMAT_A2B10G10R10_UNORM_PACK32, UNORM_10, false},
                                           {VK_FORMAT_A2R10G10B10_UNORM_PACK32, UNORM_10, false},
                                           {VK_FORMAT_R16G16B16A16_UNORM, UNORM, false},
                                           {VK_FORMAT_B10G11R11_UFLOAT_PACK32, FLOATS, false},
                                           {VK_FORMAT_R16G16B16A16_SFLOAT, FLOATS, false},
                                           {VK_FORMAT_R32G32B32A32_SFLOAT, FLOATS, false}};

static const view_format *find_view_format(const vks_frame *frame) {
    static const view_format converted = {VK_FORMAT_UNDEFINED, UNORM, false};
    if (frame->ycbcr_sampler)
        return &converted;
    for (size_t i = 0; i < VKS_COUNT(view_formats); i++)
        if (view_formats[i].format == frame->view_format)
            return &view_formats[i];
    return NULL;
}

static vks_status lay_out_view(const vks_frame *frame, vks_frame_layout *layout, vks_error *error) {
    const view_format *format = find_view_format(frame);
    if (!format)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "frame.view_format is VkFormat %d; it must be R8, R8G8B8A8 or B8G8R8A8 as "
                        "UNORM or SRGB; R5G6B5, A2B10G10R10, A2R10G10B10 or R16G16B16A16 as UNORM; "
                        "B10G11R11_UFLOAT, R16G16B16A16_SFLOAT or R32G32B32A32_SFLOAT",
                        frame->view_format);
    VKS_TRY(vks_check_range("frame.encoding", frame->encoding, VKS_ENCODING_BY_FORMAT,
                            VKS_ENCODING_SRGB, error));
    VKS_TRY(vks_check_between("frame.exposure", frame->exposure, 0, FLT_MAX, error));
    layout->grey = format->grey;
    layout->linear_light = format->kind == DECODED_SRGB || frame->encoding == VKS_ENCODING_LINEAR ||
                           (format->kind == FLOATS && frame->encoding == VKS_ENCODING_BY_FORMAT);
    if (format->kind == UNORM_565 || format->kind == UNORM_10) {
        layout->red_blue_steps = format->kind == UNORM_565 ? 31 : 1023;
        layout->green_steps = format->kind == UNORM_565 ? 63 : 1023;
    }
    layout->exposure = frame->exposure == 0 ? 1 : frame->exposure;
    return VKS_OK;
}

static vks_status lay_out_chroma(const vks_frame *frame, vks_frame_layout *layout,
                                 vks_error *error) {
    const uint32_t row_size = (uint32_t)vks_round_up((uint32_t)frame->width, 2);
    const uint32_t rows = vks_divide_up((uint32_t)frame->height, 2);
    VKS_TRY(vks_check_range("frame.ycbcr", frame->ycbcr, VKS_YCBCR_BT601_FULL,
                            VKS_YCBCR_BT709_LIMITED, error));
    layout->chroma_stride =
        frame->chroma_stride ? frame->chroma_stride : vks_max(layout->row_stride, row_size);
    layout->chroma_offset = frame->chroma_offset
                                ? frame->chroma_offset
                                : (uint64_t)layout->row_stride * (uint32_t)frame->height;
    VKS_TRY(
        vks_check_range("frame.chroma_stride", layout->chroma_stride, row_size, INT32_MAX, error));
    VKS_TRY(vks_check_range("frame.chroma_offset", (long long)layout->chroma_offset,
                            (long long)layout->size, INT32_MAX, error));
    layout->size = layout->chroma_offset + (uint64_t)layout->chroma_stride * (rows - 1) + row_size;
    return VKS_OK;
}

vks_status vks_lay_out_frame(const vks_frame *frame, vks_frame_layout *layout, vks_error *error) {
    const vks_format format = frame->format;
    *layout = (vks_frame_layout){.exposure = 1};
    if (format == VKS_FORMAT_IMAGE_VIEW)
        return lay_out_view(frame, layout, error);
    if (frame->encoding || frame->exposure != 0)
        return VKS_INVALID(error,
                           "frame.encoding is %d and frame.exposure is %g; both must be 0 unless "
                           "the frame is an image view",
                           frame->encoding, (double)frame->exposure);
    layout->grey = format == VKS_FORMAT_GREY8;
    layout->ycbcr = format == VKS_FORMAT_NV12 || format == VKS_FORMAT_NV21;
    layout->blue_first =
        format == VKS_FORMAT_BGR8 || format == VKS_FORMAT_BGRA8 || format == VKS_FORMAT_NV12;
    if (layout->grey || layout->ycbcr)
        layout->pixel_size = 1;
    else
        layout->pixel_size = format == VKS_FORMAT_RGB8 || format == VKS_FORMAT_BGR8 ? 3 : 4;

    const uint32_t row_size = (uint32_t)frame->width * layout->pixel_size;
    layout->row_stride = frame->row_stride ? frame->row_stride : row_size;
    VKS_TRY(vks_check_range("frame.row_stride", layout->row_stride, row_size, INT32_MAX, error));
    layout->size = (uint64_t)layout->row_stride * (uint32_t)(frame->height - 1) + row_size;
    return layout->ycbcr ? lay_out_chroma(frame, layout, error) : VKS_OK;
}

vks_status vks_check_frame(const vks_frame *frame, vks_size *upright, vks_error *error) {
    const vks_size stored = {frame->width, frame->height};
    VKS_TRY(vks_check_size("the frame", stored, 1, VKS_FRAME_MAX_SIDE, error));
    VKS_TRY(vks_check_range("frame.format", frame->format, VKS_FORMAT_GREY8, VKS_FORMAT_IMAGE_VIEW,
                            error));
    if (frame->rotation % 90 || frame->rotation > 270)
        return VKS_INVALID(error, "frame.rotation is %u; it must be 0, 90, 180 or 270",
                           frame->rotation);
    for (size_t i = 0; i < VKS_COUNT(frame->reserved); i++)
        if (frame->reserved[i])
            return VKS_INVALID(error, "frame.reserved[%zu] is %u; it must be 0", i,
                               frame->reserved[i]);
    *upright = frame->rotation % 180 ? (vks_size){stored.height, stored.width} : stored;
    vks_frame_layout layout;
    return vks_lay_out_frame(frame, &layout, error);
}
