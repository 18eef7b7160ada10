#include "io/video/ffmpeg/container.h"

#include <libavutil/avstring.h>
#include <libavutil/bprint.h>
#include <libavutil/intreadwrite.h>
#include <string.h>
#include <unistd.h>

/* These exist to reach the network, or have not always obeyed the list of protocols. */
#define NETWORK_FORMATS "dash,imf,rtp,rtsp,sap,sdp"
/* These go by a file's extension, and would show text as a video. */
#define GUESSED_FORMATS "adf,bin,idf,image2,tty,xbin"
#define NAMES_ITSELF "the list of files names itself"

/* A packet's position may be that of its header. */
enum { CHUNK_HEADER = 8 };

static int read_bytes(void *user, uint8_t *bytes, int room) {
    cli_container *container = user;
    cli_source *source = container->source;
    const ssize_t count = cli_source_read_some(source, bytes, (size_t)room);
    if (count <= 0)
        return count == 0 ? AVERROR_EOF : AVERROR(errno);
    if (!source->seekable)
        container->size += count;
    return (int)count;
}

static int64_t seek(void *user, int64_t offset, int whence) {
    const cli_container *container = user;
    if (whence == AVSEEK_SIZE)
        return container->size;
    const off_t place = lseek(fileno(container->source->stream), offset, whence);
    return place < 0 ? AVERROR(errno) : place;
}

static vks_status open_io(cli_container *container, vks_error *error) {
    const cli_source *source = container->source;
    container->size = source->size;
    uint8_t *buffer = av_malloc(CLI_IO_BUFFER_BYTES);
    CLI_REQUIRE_MEMORY(error, buffer);
    container->io = avio_alloc_context(buffer, CLI_IO_BUFFER_BYTES, 0, container, read_bytes, NULL,
                                       source->seekable ? seek : NULL);
    if (!container->io)
        av_free(buffer);
    CLI_REQUIRE_MEMORY(error, container->io);
    return VKS_OK;
}

/* Playlists and lists of files hand both limits on to whatever they name. */
static vks_status keep_local(AVFormatContext *format, vks_error *error) {
    AVBPrint names;
    av_bprint_init(&names, 0, AV_BPRINT_SIZE_UNLIMITED);
    void *cursor = NULL;
    for (const AVInputFormat *kind; (kind = av_demuxer_iterate(&cursor));)
        if (!av_match_name(kind->name, NETWORK_FORMATS))
            av_bprintf(&names, "%s%s", names.len ? "," : "", kind->name);
    (void)av_bprint_finalize(&names, &format->format_whitelist);
    format->protocol_whitelist = av_strdup("file");
    CLI_REQUIRE_MEMORY(error, format->format_whitelist && format->protocol_whitelist);
    return VKS_OK;
}

/* FFmpeg studies dozens of frames before it gives the first. A pipe's writer that pauses may be
 * waiting for that one's result, so the study is then cut to what decoding needs. */
static void hurry_if_idle(cli_container *container) {
    enum { PATIENCE = 100 };
    if (!container->studying ||
        (!container->live && cli_source_has_news(container->source, PATIENCE)))
        return;
    container->format->fps_probe_size = 0;
    container->format->max_ts_probe = 1;
    container->studying = false;
}

/* FFmpeg follows a list of files that names itself until the stack runs out. It asks this before
 * each read, and the stack is the only measure of its depth. */
static int before_reading(void *user) {
    enum { MAX_STACK_BYTES = 128 << 10 };
    cli_container *container = user;
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    container->too_deep |= here + MAX_STACK_BYTES < container->stack_base;
    hurry_if_idle(container);
    return container->too_deep;
}

static vks_status explain_refusal(const cli_container *container, int code, vks_error *error) {
    if (container->too_deep)
        return CLI_ERROR(error, VKS_BAD_FILE, NAMES_ITSELF);
    if (strstr(cli_complaint(), "not on whitelist"))
        return CLI_ERROR(error, VKS_UNSUPPORTED,
                         "it refers to the network; only local files and pipes are read");
    if (strstr(cli_complaint(), "moov atom not found"))
        return CLI_ERROR(error, VKS_BAD_FILE,
                         "the video is cut off or damaged: it lacks its index (the moov atom), "
                         "without which no frame can be read");
    const bool at_end = container->io->eof_reached && code == AVERROR_EOF;
    return cli_check_ffmpeg(code, at_end ? "open the video, which is cut off" : "open the video",
                            error);
}

/* FFmpeg's own probe waits for 2 KiB, which may be more than a pipe's first frame. */
static const AVInputFormat *recognise_at_once(const cli_source *source) {
    enum { PROBED_BYTES = 2048 };
    uint8_t bytes[PROBED_BYTES + AVPROBE_PADDING_SIZE] = {0};
    if (source->seekable || source->ahead_size >= PROBED_BYTES)
        return NULL;
    memcpy(bytes, source->ahead, source->ahead_size);
    AVProbeData probe = {.filename = "", .buf = bytes, .buf_size = (int)source->ahead_size};
    int score = AVPROBE_SCORE_MAX - 1;
    return av_probe_input_format2(&probe, 1, &score);
}

static vks_status open_format(cli_container *container, const char *url, vks_error *error) {
    const AVInputFormat *kind = recognise_at_once(container->source);
    if ((!kind && av_probe_input_buffer2(container->io, &kind, url, NULL, 0, 0) < 0) ||
        av_match_name(kind->name, GUESSED_FORMATS))
        return CLI_ERROR(error, VKS_UNSUPPORTED,
                         "not a video, nor a " CLI_IMAGE_FORMATS " picture");
    container->format = avformat_alloc_context();
    CLI_REQUIRE_MEMORY(error, container->format);
    container->format->pb = container->io;
    container->format->interrupt_callback = (AVIOInterruptCB){before_reading, container};
    CLI_CHECK(keep_local(container->format, error));
    /* A playlist with no end mark is read from its start, and nobody waits for it to grow. */
    AVDictionary *options = NULL;
    int code =
        av_dict_parse_string(&options, "live_start_index=0:m3u8_hold_counters=2", "=", ":", 0);
    if (code >= 0)
        code = avformat_open_input(&container->format, url, kind, &options);
    av_dict_free(&options);
    return code < 0 ? explain_refusal(container, code, error) : VKS_OK;
}

/* The first one, as in OpenCV, but never a cover picture. */
static vks_status choose_stream(cli_container *container, vks_error *error) {
    for (unsigned i = 0; i < container->format->nb_streams; i++) {
        AVStream *stream = container->format->streams[i];
        if (!container->stream && stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
            !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC))
            container->stream = stream;
        else
            stream->discard = AVDISCARD_ALL;
    }
    return container->stream ? VKS_OK : CLI_ERROR(error, VKS_BAD_FILE, "the file holds no video");
}

void cli_container_note_fault(cli_container *container, const char *fault) {
    if (!container->fault[0])
        av_strlcpy(container->fault, fault, sizeof container->fault);
}

static void note_complaint(cli_container *container) {
    /* Matroska's and MP4's words for it. */
    if (strstr(cli_complaint(), "ended prematurely") || strstr(cli_complaint(), "partial file"))
        container->cut_off = true;
    cli_container_note_fault(container, container->too_deep ? NAMES_ITSELF : cli_complaint());
}

bool cli_container_is_heif(const cli_container *container) {
    const char *head = (const char *)container->source->head;
    char brand[5] = {0};
    memcpy(brand, head + 8, 4);
    return memcmp(head + 4, "ftyp", 4) == 0 &&
           av_match_name(brand, "heic,heix,heim,heis,mif1,avif");
}

vks_status cli_refuse_heif(vks_error *error) {
    return CLI_ERROR(
        error, VKS_UNSUPPORTED,
        "this HEIC or AVIF picture is tiled, damaged or too new for FFmpeg; convert it "
        "to JPEG first, as heif-convert does");
}

/* Each tile of a picture is a stream, so the first would be searched alone. */
static bool is_tiled(const AVFormatContext *format) {
#if LIBAVFORMAT_VERSION_MAJOR >= 61
    for (unsigned i = 0; i < format->nb_stream_groups; i++)
        if (format->stream_groups[i]->type == AV_STREAM_GROUP_PARAMS_TILE_GRID)
            return true;
#endif
    (void)format;
    return false;
}

static vks_status open_stream(cli_container *container, vks_error *error) {
    const cli_source *source = container->source;
    container->stack_base = (uintptr_t)__builtin_frame_address(0);
    cli_forget_complaint();
    CLI_CHECK(open_io(container, error));
    /* The name is never opened, but a playlist's entries are relative to it. */
    char *url = av_asprintf("file:%s", source->path);
    CLI_REQUIRE_MEMORY(error, url);
    const vks_status status = open_format(container, url, error);
    av_free(url);
    CLI_CHECK(status);
    cli_forget_complaint();
    container->studying = !source->seekable;
    const int code = avformat_find_stream_info(container->format, NULL);
    container->studying = false;
    if (code < 0)
        return explain_refusal(container, code, error);
    note_complaint(container);
    return choose_stream(container, error);
}

vks_status cli_container_open(cli_container *container, const cli_decoder_desc *desc,
                              vks_error *error) {
    container->source = desc->source;
    container->live = desc->live;
    const vks_status status = open_stream(container, error);
    if (cli_container_is_heif(container) && (status != VKS_OK || is_tiled(container->format)))
        return cli_refuse_heif(error);
    CLI_CHECK(status);
    return desc->keeps_sound ? cli_open_sound(container->format, &container->sound, error) : VKS_OK;
}

/* An AVI file is a row of RIFF chunks. One that was written to a pipe declares no length. */
static bool lacks_riff_bytes(const cli_container *container) {
    enum { HEADER = 8 };
    uint8_t header[HEADER];
    memcpy(header, container->source->head, HEADER);
    int64_t end = 0;
    while (memcmp(header, "RIFF", 4) == 0 && AV_RL32(header + 4) != UINT32_MAX) {
        end += HEADER + (int64_t)AV_RL32(header + 4);
        if (pread(fileno(container->source->stream), header, HEADER, end) != HEADER)
            break;
    }
    return end > container->size && (container->source->seekable || container->io->eof_reached);
}

static bool lacks_indexed_bytes(const cli_container *container) {
    const int count = avformat_index_get_entries_count(container->stream);
    const AVIndexEntry *last = avformat_index_get_entry(container->stream, count - 1);
    return last && last->pos + last->size > container->size;
}

/* FFmpeg takes these cuts for an ordinary end. */
static bool ends_early(const cli_container *container) {
    const char *kind = container->format->iformat->name;
    if (av_match_name("avi", kind))
        return lacks_riff_bytes(container);
    if (av_match_name("mp4", kind))
        return lacks_indexed_bytes(container);
    return av_match_name("yuv4mpegpipe", kind) && container->packets_end < container->size;
}

bool cli_container_read(cli_container *container, AVPacket *packet) {
    container->stack_base = (uintptr_t)__builtin_frame_address(0);
    for (;;) {
        cli_forget_complaint();
        const int code = av_read_frame(container->format, packet);
        note_complaint(container);
        if (code < 0) {
            if (code != AVERROR_EOF || container->io->error < 0)
                cli_container_note_fault(
                    container, av_err2str(code == AVERROR_EOF ? container->io->error : code));
            container->cut_off |= ends_early(container);
            return false;
        }
        const bool wanted = packet->stream_index == container->stream->index;
        const bool incomplete = wanted && packet->flags & AV_PKT_FLAG_CORRUPT;
        container->packets_end = packet->pos + packet->size;
        /* Of half a frame at the end, a decoder would make up the rest. */
        if (incomplete && container->packets_end + CHUNK_HEADER >= container->size)
            container->cut_off = true;
        else if (wanted) {
            if (incomplete)
                cli_container_note_fault(container, "a frame's data is incomplete");
            return true;
        } else if (container->sound && !cli_keep_sound(container->sound, packet)) {
            cli_container_note_fault(container, "out of memory for its sound");
        }
        av_packet_unref(packet);
    }
}

void cli_container_close(cli_container *container) {
    cli_free_sound(container->sound);
    avformat_close_input(&container->format);
    cli_free_io(&container->io);
}
