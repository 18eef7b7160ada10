#include "io/video/ffmpeg/planes.h"

#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <string.h>

/* swscale's vector code writes whole groups of this many pixels. */
enum { PIXEL_GROUP = 16 };

/* What a converter was made for. */
typedef struct purpose {
    int width, height, from, to, matrix, range;
} purpose;

struct cli_planes {
    cli_planes_store *store;
    cli_planes *next_unused;
    AVFrame *frame;
    struct SwsContext *converter;
    purpose purpose;
    uint8_t *padded;
    unsigned padded_bytes;
};

cli_planes *cli_take_planes(cli_planes_store *store, AVFrame *frame) {
    (void)pthread_mutex_lock(&store->lock);
    cli_planes *planes = store->unused;
    if (planes)
        store->unused = planes->next_unused;
    (void)pthread_mutex_unlock(&store->lock);
    if (!planes && (planes = av_mallocz(sizeof *planes))) {
        planes->store = store;
        planes->frame = av_frame_alloc();
        if (!planes->frame)
            av_freep(&planes);
    }
    if (planes)
        av_frame_move_ref(planes->frame, frame);
    return planes;
}

void cli_free_planes(cli_planes *planes) {
    cli_planes_store *store = planes->store;
    av_frame_unref(planes->frame);
    (void)pthread_mutex_lock(&store->lock);
    planes->next_unused = store->unused;
    store->unused = planes;
    (void)pthread_mutex_unlock(&store->lock);
}

void cli_empty_store(cli_planes_store *store) {
    for (cli_planes *planes; (planes = store->unused);) {
        store->unused = planes->next_unused;
        av_free(planes->padded);
        sws_freeContext(planes->converter);
        av_frame_free(&planes->frame);
        av_free(planes);
    }
}

void cli_set_colours(struct SwsContext *converter, enum AVColorSpace matrix, bool full_source) {
    int *from_table = NULL, *to_table = NULL;
    int from_full = 0, to_full = 0, brightness = 0, contrast = 0, saturation = 0;
    const int *table = sws_getCoefficients(matrix == AVCOL_SPC_RGB ? SWS_CS_DEFAULT : (int)matrix);
    /* Some pixel formats imply the full range. */
    if (sws_getColorspaceDetails(converter, &from_table, &from_full, &to_table, &to_full,
                                 &brightness, &contrast, &saturation) >= 0)
        (void)sws_setColorspaceDetails(converter, table, from_full || full_source, table, to_full,
                                       brightness, contrast, saturation);
}

/* With OpenCV's arguments. sws_getCachedContext would start afresh on every full-range frame. */
static vks_status prepare_converter(cli_planes *planes, enum AVPixelFormat to, bool with_tags,
                                    vks_error *error) {
    const AVFrame *frame = planes->frame;
    const purpose wanted = {frame->width,
                            frame->height,
                            frame->format,
                            to,
                            with_tags ? (int)frame->colorspace : AVCOL_SPC_UNSPECIFIED,
                            with_tags ? (int)frame->color_range : AVCOL_RANGE_UNSPECIFIED};
    if (planes->converter && memcmp(&wanted, &planes->purpose, sizeof wanted) == 0)
        return VKS_OK;
    sws_freeContext(planes->converter);
    planes->purpose = wanted;
    planes->converter = sws_getContext(frame->width, frame->height, frame->format, frame->width,
                                       frame->height, to, SWS_BICUBIC, NULL, NULL, NULL);
    if (!planes->converter)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "cannot convert the video's pixels from %s",
                         av_get_pix_fmt_name(frame->format));
    if (with_tags)
        cli_set_colours(planes->converter, frame->colorspace,
                        frame->color_range == AVCOL_RANGE_JPEG);
    return VKS_OK;
}

vks_status cli_convert(cli_planes *planes, cli_conversion conversion, void *pixels,
                       vks_error *error) {
    static const struct {
        enum AVPixelFormat format;
        int bytes;
    } targets[] = {[CLI_TO_BGR] = {AV_PIX_FMT_BGR24, 3},
                   [CLI_TO_OPENCV_BGR] = {AV_PIX_FMT_BGR24, 3},
                   [CLI_TO_GREY] = {AV_PIX_FMT_GRAY8, 1},
                   [CLI_TO_DEEP_GREY] = {AV_PIX_FMT_GRAY16, 2}};
    CLI_CHECK(
        prepare_converter(planes, targets[conversion].format, conversion == CLI_TO_BGR, error));
    const AVFrame *frame = planes->frame;
    const int row_bytes = targets[conversion].bytes * frame->width;
    const int strides[4] = {targets[conversion].bytes * FFALIGN(frame->width, PIXEL_GROUP)};
    uint8_t *rows[4] = {pixels};
    if (strides[0] != row_bytes) {
        av_fast_malloc(&planes->padded, &planes->padded_bytes,
                       (size_t)strides[0] * (size_t)frame->height);
        CLI_REQUIRE_MEMORY(error, planes->padded);
        rows[0] = planes->padded;
    }
    cli_forget_complaint();
    CLI_CHECK(cli_check_ffmpeg(sws_scale(planes->converter, (const uint8_t *const *)frame->data,
                                         frame->linesize, 0, frame->height, rows, strides),
                               "convert the video's pixels", error));
    if (rows[0] != pixels)
        av_image_copy_plane(pixels, row_bytes, rows[0], strides[0], row_bytes, frame->height);
    return VKS_OK;
}
