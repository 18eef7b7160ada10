#include "io/video/ffmpeg/container.h"
#include "io/video/ffmpeg/planes.h"

#include <libavutil/avstring.h>
#include <libavutil/pixdesc.h>
#include <math.h>

/* FFmpeg's own choice stops here too. */
enum { MAX_THREADS = 16 };
enum { USUAL_FRAME_RATE = 25, MAX_FRAME_RATE = 1000, MAX_SECONDS_APART = 3600 };

struct cli_decoder {
    cli_container container;
    AVCodecContext *codec;
    AVPacket *packet;
    AVFrame *frame;
    cli_planes_store store;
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

/* Threads that each take a frame hold as many frames back, and a pipe's writer may be waiting for a
 * result. It cannot be if the frames come out of order, as most files' do. */
static void choose_threads(AVCodecContext *codec, const cli_decoder_desc *desc) {
    /* With one more than there are cores, they stay busy while a frame is handed over. */
    codec->thread_count = desc->threads > 1 ? FFMIN((int)desc->threads + 1, MAX_THREADS) : 1;
    if (desc->source->seekable || (codec->has_b_frames && !desc->live))
        return;
    codec->thread_type = FF_THREAD_SLICE;
    if (codec->codec_id == AV_CODEC_ID_AV1)
        codec->flags |= AV_CODEC_FLAG_LOW_DELAY;
}

static vks_status create_codec(cli_decoder *decoder, enum AVCodecID id, vks_error *error) {
    const AVCodec *kind = avcodec_find_decoder(id);
    if (!kind)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "FFmpeg has no decoder for the video's codec (%s)",
                         avcodec_get_name(id));
    avcodec_free_context(&decoder->codec);
    decoder->codec = avcodec_alloc_context3(kind);
    CLI_REQUIRE_MEMORY(error, decoder->codec);
    cli_forget_complaint();
    return VKS_OK;
}

static vks_status start_codec(AVCodecContext *codec, vks_error *error) {
    return cli_check_ffmpeg(avcodec_open2(codec, NULL, NULL), "start the decoder", error);
}

static vks_status open_codec(cli_decoder *decoder, const cli_decoder_desc *desc, vks_error *error) {
    const AVStream *stream = decoder->container.stream;
    CLI_CHECK(create_codec(decoder, stream->codecpar->codec_id, error));
    CLI_CHECK(cli_check_ffmpeg(avcodec_parameters_to_context(decoder->codec, stream->codecpar),
                               "start the decoder", error));
    decoder->codec->pkt_timebase = stream->time_base;
    choose_threads(decoder->codec, desc);
    return start_codec(decoder->codec, error);
}

vks_status cli_open_decoder(const cli_decoder_desc *desc, cli_decoder **decoder,
                            cli_video_info *info, vks_error *error) {
    cli_decoder *opened = *decoder = av_mallocz(sizeof *opened);
    CLI_REQUIRE_MEMORY(error, opened);
    opened->store = (cli_planes_store){.lock = PTHREAD_MUTEX_INITIALIZER};
    opened->layout.format = VKS_FORMAT_BGR8;
    opened->packet = av_packet_alloc();
    opened->frame = av_frame_alloc();
    CLI_REQUIRE_MEMORY(error, opened->packet && opened->frame);
    if (!desc->source)
        return VKS_OK;
    CLI_CHECK(cli_container_open(&opened->container, desc, error));
    CLI_CHECK(open_codec(opened, desc, error));
    opened->layout = find_orientation(opened->container.stream);
    *info = describe(opened);
    info->sound = opened->container.sound;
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
    if (count == 0 && cli_container_is_heif(container))
        (void)cli_refuse_heif(error);
    else if (piped_mp4)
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
    else if (decoder->container.sound)
        cli_align_sound(decoder->container.sound, stamp, decoder->container.stream->time_base);
    decoder->last_stamp = stamp;
}

static vks_status hand_over(cli_decoder *decoder, cli_video_frame *frame, vks_error *error) {
    AVFrame *decoded = decoder->frame;
    const cli_container *container = &decoder->container;
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(decoded->format);
    const bool is_grey = format && av_strstart(format->name, "gray", NULL) &&
                         !(format->flags & AV_PIX_FMT_FLAG_FLOAT);
    frame->layout = decoder->layout;
    frame->layout.width = decoded->width;
    frame->layout.height = decoded->height;
    frame->pixel_aspect =
        av_q2d(av_guess_sample_aspect_ratio(container->format, container->stream, decoded));
    frame->grey_bits = is_grey ? format->comp[0].depth : 0;
    frame->planes = cli_take_planes(&decoder->store, decoded);
    CLI_REQUIRE_MEMORY(error, frame->planes);
    return VKS_OK;
}

bool cli_decode(cli_decoder *decoder, cli_video_frame *frame, vks_error *error) {
    if (!receive_frame(decoder)) {
        judge_ending(decoder, error);
        return false;
    }
    if (decoder->frame->decode_error_flags || decoder->frame->flags & AV_FRAME_FLAG_CORRUPT)
        note_bad_frame(decoder);
    advance_time(decoder);
    *frame = (cli_video_frame){.index = decoder->count++, .time = decoder->time};
    return hand_over(decoder, frame, error) == VKS_OK;
}

vks_status cli_decode_file(cli_decoder *decoder, cli_video_frame *frame, vks_error *error) {
    /* The decoder of PPM takes all kinds of PNM. */
    const enum AVCodecID id = frame->file[0] == 'P' ? AV_CODEC_ID_PPM : AV_CODEC_ID_MJPEG;
    if (!decoder->codec || decoder->codec->codec_id != id) {
        CLI_CHECK(create_codec(decoder, id, error));
        CLI_CHECK(start_codec(decoder->codec, error));
    }
    CLI_REQUIRE_MEMORY(error, frame->file_size < INT_MAX &&
                                  av_new_packet(decoder->packet, (int)frame->file_size) == 0);
    memcpy(decoder->packet->data, frame->file, frame->file_size);
    const bool decoded = avcodec_send_packet(decoder->codec, decoder->packet) == 0 &&
                         avcodec_receive_frame(decoder->codec, decoder->frame) == 0;
    av_packet_unref(decoder->packet);
    if (!decoded)
        return CLI_ERROR(error, VKS_BAD_FILE,
                         "the video is damaged (decoding failed at frame %lld)",
                         (long long)frame->index);
    return hand_over(decoder, frame, error);
}

void cli_free_decoder(cli_decoder *decoder) {
    if (!decoder)
        return;
    cli_empty_store(&decoder->store);
    av_frame_free(&decoder->frame);
    av_packet_free(&decoder->packet);
    avcodec_free_context(&decoder->codec);
    cli_container_close(&decoder->container);
    av_free(decoder);
}
