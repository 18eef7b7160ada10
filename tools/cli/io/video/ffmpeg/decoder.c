#include "io/video/ffmpeg/container.h"

#include <libavutil/avstring.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <math.h>

/* swscale's vector code writes whole groups of this many pixels. */
enum { PIXEL_GROUP = 16 };
enum { USUAL_FRAME_RATE = 25, MAX_FRAME_RATE = 1000, MAX_SECONDS_APART = 3600 };

struct cli_decoder {
    cli_container container;
    AVCodecContext *codec;
    AVPacket *packet;
    AVFrame *frame;
    struct SwsContext *converter;
    int converted_format; /* With the size below, what `converter` was made for. */
    vks_size converted_size;
    uint8_t *padded;
    unsigned padded_bytes;
    bool drained;

    vks_frame layout;
    int64_t count, last_stamp;
    double time, period;
};

static const int32_t *find_display_matrix(const AVStream *stream) {
#if LIBAVFORMAT_VERSION_MAJOR >= 61
    const AVPacketSideData *found =
        av_packet_side_data_get(stream->codecpar->coded_side_data,
                                stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return found ? (const void *)found->data : NULL;
#else
    return (const void *)av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}

/* The matrix takes (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y). */
static vks_frame find_orientation(const AVStream *stream) {
    vks_frame layout = {.format = VKS_FORMAT_BGR8};
    const int32_t *m = find_display_matrix(stream);
    if (m) {
        layout.mirror = (int64_t)m[0] * m[4] < (int64_t)m[1] * m[3];
        const double angle = atan2(m[1], layout.mirror ? -(double)m[0] : m[0]);
        layout.rotation = (uint32_t)(lround(angle / M_PI_2) + 4) % 4 * 90;
    }
    return layout;
}

static bool is_frame_rate(AVRational rate) {
    return rate.num > 0 && rate.den > 0 && av_q2d(rate) <= MAX_FRAME_RATE;
}

static cli_video_info describe(const cli_decoder *decoder) {
    AVFormatContext *format = decoder->container.format;
    AVStream *stream = decoder->container.stream;
    AVRational rate = av_guess_frame_rate(format, stream, NULL);
    if (!is_frame_rate(rate))
        rate = is_frame_rate(stream->avg_frame_rate) ? stream->avg_frame_rate
                                                     : (AVRational){USUAL_FRAME_RATE, 1};
    AVRational shape = av_guess_sample_aspect_ratio(format, stream, NULL);
    if (shape.num && decoder->layout.rotation % 180)
        shape = av_inv_q(shape);
    const double seconds = format->duration > 0 ? (double)format->duration / AV_TIME_BASE : 0;
    return (cli_video_info){.frame_count = stream->nb_frames > 0 ? stream->nb_frames
                                                                 : llround(seconds * av_q2d(rate)),
                            .frame_rate = {rate.num, rate.den},
                            .pixel_shape = {shape.num, shape.den},
                            .matrix = (int)stream->codecpar->color_space,
                            .primaries = (int)stream->codecpar->color_primaries,
                            .transfer = (int)stream->codecpar->color_trc};
}

static vks_status open_codec(cli_decoder *decoder, vks_error *error) {
    const AVStream *stream = decoder->container.stream;
    const AVCodec *kind = avcodec_find_decoder(stream->codecpar->codec_id);
    if (!kind)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "FFmpeg has no decoder for the video's codec (%s)",
                         avcodec_get_name(stream->codecpar->codec_id));
    AVCodecContext *codec = decoder->codec = avcodec_alloc_context3(kind);
    decoder->packet = av_packet_alloc();
    decoder->frame = av_frame_alloc();
    CLI_REQUIRE_MEMORY(error, codec && decoder->packet && decoder->frame);
    cli_forget_complaint();
    CLI_CHECK(cli_check_ffmpeg(avcodec_parameters_to_context(codec, stream->codecpar),
                               "start the decoder", error));
    codec->pkt_timebase = stream->time_base;
    codec->thread_count = 0; /* As many as suit the machine. */
    return cli_check_ffmpeg(avcodec_open2(codec, kind, NULL), "start the decoder", error);
}

vks_status cli_open_decoder(const cli_source *source, cli_decoder **decoder, cli_video_info *info,
                            vks_error *error) {
    cli_decoder *opened = *decoder = av_mallocz(sizeof *opened);
    CLI_REQUIRE_MEMORY(error, opened);
    CLI_CHECK(cli_container_open(&opened->container, source, error));
    CLI_CHECK(open_codec(opened, error));
    opened->layout = find_orientation(opened->container.stream);
    *info = describe(opened);
    opened->period = (double)info->frame_rate.denominator / info->frame_rate.numerator;
    return VKS_OK;
}

static void note_bad_frame(cli_decoder *decoder) {
    char fault[64];
    (void)snprintf(fault, sizeof fault, "decoding failed near frame %lld",
                   (long long)decoder->count);
    cli_container_note_fault(&decoder->container, fault);
}

/* Damage does not end the video: the frames after it are usually sound. */
static bool receive_frame(cli_decoder *decoder) {
    enum { MAX_FAILURES_IN_A_ROW = 1000 };
    for (int failures = 0; failures < MAX_FAILURES_IN_A_ROW;) {
        int code = avcodec_receive_frame(decoder->codec, decoder->frame);
        if (code == 0 || code == AVERROR_EOF)
            return code == 0;
        if (code != AVERROR(EAGAIN)) {
            failures++;
        } else if (decoder->drained) {
            break;
        } else {
            decoder->drained = !cli_container_read(&decoder->container, decoder->packet);
            /* An empty packet, which repeats a frame, would be taken for the end. */
            const bool skipped = !decoder->drained && decoder->packet->size == 0;
            code = skipped ? 0 : avcodec_send_packet(decoder->codec, decoder->packet);
            av_packet_unref(decoder->packet);
            failures = 0;
        }
        if (code < 0)
            note_bad_frame(decoder);
    }
    return false;
}

static void judge_ending(const cli_decoder *decoder, vks_error *error) {
    const cli_container *container = &decoder->container;
    const long long count = decoder->count;
    const bool piped_mp4 = !container->source->seekable && container->cut_off && count == 0 &&
                           av_match_name("mp4", container->format->iformat->name);
    if (piped_mp4)
        cli_set_error(error, VKS_BAD_FILE,
                      "the video is cut off, or has its index at the end and so cannot be piped");
    else if (container->cut_off)
        cli_set_error(error, VKS_BAD_FILE, "the video is cut off; frames read: %lld", count);
    else if (container->fault[0])
        cli_set_error(error, VKS_BAD_FILE, "the video is damaged (%s); frames read: %lld",
                      container->fault, count);
    else if (count == 0)
        cli_set_error(error, VKS_BAD_FILE, "the video has no frames");
}

/* Stamps may be missing, and start again where recordings were joined. */
static void advance_time(cli_decoder *decoder) {
    const int64_t stamp = decoder->frame->best_effort_timestamp;
    const double step = ((double)stamp - (double)decoder->last_stamp) *
                        av_q2d(decoder->container.stream->time_base);
    const bool usable = stamp != AV_NOPTS_VALUE && decoder->last_stamp != AV_NOPTS_VALUE &&
                        step > 0 && step <= MAX_SECONDS_APART;
    if (decoder->count > 0)
        decoder->time += usable ? step : decoder->period;
    decoder->last_stamp = stamp;
}

bool cli_decode(cli_decoder *decoder, cli_video_frame *frame, vks_error *error) {
    if (!receive_frame(decoder)) {
        judge_ending(decoder, error);
        return false;
    }
    if (decoder->frame->decode_error_flags || decoder->frame->flags & AV_FRAME_FLAG_CORRUPT)
        note_bad_frame(decoder);
    advance_time(decoder);
    decoder->layout.width = decoder->frame->width;
    decoder->layout.height = decoder->frame->height;
    *frame = (cli_video_frame){decoder->layout, decoder->count++, decoder->time};
    return true;
}

/* With OpenCV's arguments. sws_getCachedContext would start afresh on every full-range frame. */
static vks_status prepare_converter(cli_decoder *decoder, vks_error *error) {
    const AVFrame *frame = decoder->frame;
    if (decoder->converter && frame->format == decoder->converted_format &&
        frame->width == decoder->converted_size.width &&
        frame->height == decoder->converted_size.height)
        return VKS_OK;
    sws_freeContext(decoder->converter);
    decoder->converter =
        sws_getContext(frame->width, frame->height, frame->format, frame->width, frame->height,
                       AV_PIX_FMT_BGR24, SWS_BICUBIC, NULL, NULL, NULL);
    decoder->converted_format = frame->format;
    decoder->converted_size = (vks_size){frame->width, frame->height};
    if (!decoder->converter)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "cannot convert the video's pixels from %s",
                         av_get_pix_fmt_name(frame->format));
    return VKS_OK;
}

vks_status cli_convert(cli_decoder *decoder, uint8_t *pixels, vks_error *error) {
    CLI_CHECK(prepare_converter(decoder, error));
    const AVFrame *frame = decoder->frame;
    const int row_bytes = 3 * frame->width;
    const int strides[4] = {3 * FFALIGN(frame->width, PIXEL_GROUP)};
    uint8_t *planes[4] = {pixels};
    if (strides[0] != row_bytes) {
        av_fast_malloc(&decoder->padded, &decoder->padded_bytes,
                       (size_t)strides[0] * (size_t)frame->height);
        CLI_REQUIRE_MEMORY(error, decoder->padded);
        planes[0] = decoder->padded;
    }
    CLI_CHECK(cli_check_ffmpeg(sws_scale(decoder->converter, (const uint8_t *const *)frame->data,
                                         frame->linesize, 0, frame->height, planes, strides),
                               "convert the video's pixels", error));
    if (planes[0] != pixels)
        av_image_copy_plane(pixels, row_bytes, planes[0], strides[0], row_bytes, frame->height);
    return VKS_OK;
}

void cli_free_decoder(cli_decoder *decoder) {
    if (!decoder)
        return;
    av_free(decoder->padded);
    sws_freeContext(decoder->converter);
    av_frame_free(&decoder->frame);
    av_packet_free(&decoder->packet);
    avcodec_free_context(&decoder->codec);
    cli_container_close(&decoder->container);
    av_free(decoder);
}
