#include "io/video/ffmpeg/planes.h"
#include "io/video/ffmpeg/sound.h"

#include <libswscale/swscale.h>
#include <math.h>
#include <string.h>

/* Exact for the common frame rates, and within what MPEG-4 allows. */
enum { TICKS_A_SECOND = 60000 };

struct cli_encoder {
    AVFormatContext *format;
    AVCodecContext *codec;
    AVFrame *frame;
    AVPacket *packet;
    struct SwsContext *converter;
    vks_size converted_size;
    int64_t next_stamp;
    cli_sound *sound;
};

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t written_byte;
#else
typedef uint8_t written_byte;
#endif

static int write_bytes(void *stream, written_byte *bytes, int size) {
    return fwrite(bytes, 1, (size_t)size, stream) == (size_t)size ? size : AVERROR(errno);
}

static int64_t seek(void *stream, int64_t offset, int whence) {
    if (whence == AVSEEK_SIZE)
        return AVERROR(ENOSYS);
    return fseeko(stream, offset, whence) == 0 ? ftello(stream) : AVERROR(errno);
}

static int32_t even_side(int32_t side) {
    return side < 2 ? 2 : side / 2 * 2;
}

/* Fast settings that keep thin lines. FFmpeg has H.264 only where it was built with x264. */
static const AVCodec *choose_codec(const AVOutputFormat *container, const char **settings) {
    static const char *const choices[][2] = {
        {"libx264", "preset=veryfast:crf=20"},
        {"mpeg4", "flags=+qscale:global_quality=354"},
        {"libvpx-vp9", "deadline=realtime:cpu-used=8:row-mt=1:crf=24:b=0"}};
    const bool only_vp9 = strcmp(container->name, "webm") == 0;
    for (size_t i = only_vp9 ? CLI_COUNT(choices) - 1 : 0; i < CLI_COUNT(choices); i++) {
        const AVCodec *codec = avcodec_find_encoder_by_name(choices[i][0]);
        *settings = choices[i][1];
        if (codec)
            return codec;
    }
    return NULL;
}

static void describe_stream(AVCodecContext *codec, const AVOutputFormat *container,
                            const cli_video_info *info, vks_size size) {
    codec->width = even_side(size.width);
    codec->height = even_side(size.height);
    codec->pix_fmt = AV_PIX_FMT_YUV420P;
    codec->framerate = (AVRational){info->frame_rate.numerator, info->frame_rate.denominator};
    codec->time_base = (AVRational){1, TICKS_A_SECOND};
    /* AVI has an entry for every tick, and no stamps by which to reorder frames. */
    if (strcmp(container->name, "avi") == 0) {
        codec->time_base = av_inv_q(codec->framerate);
        codec->max_b_frames = 0;
    }
    if (info->pixel_shape.numerator)
        codec->sample_aspect_ratio =
            (AVRational){info->pixel_shape.numerator, info->pixel_shape.denominator};
    codec->color_range = AVCOL_RANGE_MPEG;
    codec->colorspace =
        info->matrix == AVCOL_SPC_RGB ? AVCOL_SPC_SMPTE170M : (enum AVColorSpace)info->matrix;
    codec->color_primaries = (enum AVColorPrimaries)info->primaries;
    codec->color_trc = (enum AVColorTransferCharacteristic)info->transfer;
    codec->thread_count = 0;
    if (container->flags & AVFMT_GLOBALHEADER)
        codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
}

static vks_status open_codec(cli_encoder *encoder, const cli_video_info *info, vks_size size,
                             vks_error *error) {
    const char *settings = NULL;
    const AVCodec *kind = choose_codec(encoder->format->oformat, &settings);
    if (!kind)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "FFmpeg has no encoder for this kind of file");
    encoder->codec = avcodec_alloc_context3(kind);
    CLI_REQUIRE_MEMORY(error, encoder->codec);
    describe_stream(encoder->codec, encoder->format->oformat, info, size);
    AVDictionary *options = NULL;
    int code = av_dict_parse_string(&options, settings, "=", ":", 0);
    if (code >= 0)
        code = avcodec_open2(encoder->codec, kind, &options);
    av_dict_free(&options);
    return cli_check_ffmpeg(code, "start the encoder", error);
}

static vks_status write_header(cli_encoder *encoder, FILE *file, vks_error *error) {
    const AVCodecContext *codec = encoder->codec;
    AVStream *stream = avformat_new_stream(encoder->format, NULL);
    uint8_t *buffer = stream ? av_malloc(CLI_IO_BUFFER_BYTES) : NULL;
    CLI_REQUIRE_MEMORY(error, buffer);
    encoder->format->pb = avio_alloc_context(buffer, CLI_IO_BUFFER_BYTES, 1, file, NULL,
                                             write_bytes, ftello(file) == 0 ? seek : NULL);
    if (!encoder->format->pb)
        av_free(buffer);
    CLI_REQUIRE_MEMORY(error, encoder->format->pb);
    stream->time_base = codec->time_base;
    stream->avg_frame_rate = codec->framerate;
    stream->sample_aspect_ratio = codec->sample_aspect_ratio;
    CLI_CHECK(cli_check_ffmpeg(avcodec_parameters_from_context(stream->codecpar, codec),
                               "write the video", error));
    if (encoder->sound)
        CLI_CHECK(cli_add_sound_streams(encoder->sound, encoder->format, error));
    return cli_check_ffmpeg(avformat_write_header(encoder->format, NULL), "write the video", error);
}

vks_status cli_open_encoder(FILE *stream, const char *container, const cli_video_info *info,
                            vks_size size, cli_encoder **encoder, vks_error *error) {
    cli_encoder *opened = *encoder = av_mallocz(sizeof *opened);
    CLI_REQUIRE_MEMORY(error, opened);
    opened->sound = info->sound;
    cli_forget_complaint();
    CLI_CHECK(
        cli_check_ffmpeg(avformat_alloc_output_context2(&opened->format, NULL, container, NULL),
                         "write this kind of file", error));
    CLI_CHECK(open_codec(opened, info, size, error));
    opened->packet = av_packet_alloc();
    AVFrame *frame = opened->frame = av_frame_alloc();
    CLI_REQUIRE_MEMORY(error, frame && opened->packet);
    frame->format = opened->codec->pix_fmt;
    frame->width = opened->codec->width;
    frame->height = opened->codec->height;
    frame->quality = opened->codec->global_quality;
    CLI_REQUIRE_MEMORY(error, av_frame_get_buffer(frame, 0) == 0);
    return write_header(opened, stream, error);
}

/* A NULL frame empties the encoder. */
static vks_status send_frame(cli_encoder *encoder, const AVFrame *frame, vks_error *error) {
    const AVCodecContext *codec = encoder->codec;
    AVPacket *packet = encoder->packet;
    cli_forget_complaint();
    int code = avcodec_send_frame(encoder->codec, frame);
    while (code >= 0 && (code = avcodec_receive_packet(encoder->codec, packet)) >= 0) {
        /* Without it, MP4 would end the video before its last frame. */
        packet->duration = av_rescale_q(1, av_inv_q(codec->framerate), codec->time_base);
        av_packet_rescale_ts(packet, codec->time_base, encoder->format->streams[0]->time_base);
        code = av_interleaved_write_frame(encoder->format, packet);
    }
    if (code == AVERROR(EAGAIN) || code == AVERROR_EOF)
        code = encoder->sound ? cli_write_sound(encoder->sound, encoder->format) : 0;
    return cli_check_ffmpeg(code, "write the video", error);
}

static bool prepare_converter(cli_encoder *encoder, int width, int height) {
    const AVFrame *frame = encoder->frame;
    if (encoder->converter && encoder->converted_size.width == width &&
        encoder->converted_size.height == height)
        return true;
    sws_freeContext(encoder->converter);
    encoder->converted_size = (vks_size){width, height};
    encoder->converter =
        sws_getContext(width, height, AV_PIX_FMT_RGB24, frame->width, frame->height, frame->format,
                       SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL);
    if (encoder->converter)
        cli_set_colours(encoder->converter, encoder->codec->colorspace, false);
    return encoder->converter != NULL;
}

vks_status cli_encode(cli_encoder *encoder, const cli_image *image, double time, vks_error *error) {
    AVFrame *frame = encoder->frame;
    const int width = FFMIN(even_side(image->width), image->width);
    const int height = FFMIN(even_side(image->height), image->height);
    CLI_REQUIRE_MEMORY(error, prepare_converter(encoder, width, height) &&
                                  av_frame_make_writable(frame) == 0);
    const uint8_t *const planes[4] = {image->pixels};
    const int strides[4] = {3 * image->width};
    CLI_CHECK(cli_check_ffmpeg(
        sws_scale(encoder->converter, planes, strides, 0, height, frame->data, frame->linesize),
        "convert the drawn pixels", error));
    time += encoder->sound ? cli_sound_lead(encoder->sound) : 0;
    const int64_t stamp = llround(time / av_q2d(encoder->codec->time_base));
    frame->pts = FFMAX(stamp, encoder->next_stamp);
    encoder->next_stamp = frame->pts + 1;
    return send_frame(encoder, frame, error);
}

vks_status cli_finish_encoding(cli_encoder *encoder, vks_error *error) {
    CLI_CHECK(send_frame(encoder, NULL, error));
    return cli_check_ffmpeg(av_write_trailer(encoder->format), "write the video", error);
}

void cli_free_encoder(cli_encoder *encoder) {
    if (!encoder)
        return;
    sws_freeContext(encoder->converter);
    av_packet_free(&encoder->packet);
    av_frame_free(&encoder->frame);
    avcodec_free_context(&encoder->codec);
    AVIOContext *io = encoder->format ? encoder->format->pb : NULL;
    avformat_free_context(encoder->format);
    cli_free_io(&io);
    av_free(encoder);
}
