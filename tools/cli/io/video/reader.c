#include "io/video/reader.h"

#include "io/decoding.h"
#include "io/image/decoders.h"
#include "io/paths.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* FFmpeg's, for pictures that come with no times. H.273 has this value for an unknown tag. */
enum { USUAL_FRAME_RATE = 25, UNSPECIFIED = 2 };

static bool is_named_motion_jpeg(const char *path) {
    return cli_has_extension(path, ".mjpeg") || cli_has_extension(path, ".mjpg");
}

bool cli_begins_as_still(const cli_source *source) {
    return cli_image_is_known(source) && !is_named_motion_jpeg(source->path);
}

/* FFmpeg would hand on each picture of a pipe only when the next one begins. */
static bool can_be_split(const cli_source *source, bool by_ffmpeg) {
    const bool is_jpeg_or_pnm =
        source->head[0] == 0xFF || (source->head[0] == 'P' && source->head[1] >= '4');
    return cli_is_stream(source->path) && cli_image_is_known(source) &&
           (!by_ffmpeg || is_jpeg_or_pnm);
}

static vks_status start(cli_video *video, const cli_video_desc *desc, vks_error *error) {
    cli_source *source = &video->source;
    if (source->head_size == 0)
        return CLI_ERROR(error, VKS_BAD_FILE, "the file is empty");
    const bool by_ffmpeg = desc->by_ffmpeg || !cli_begins_as_still(source);
    source->stop = &video->stop;
    video->live = desc->live && !source->seekable;
    video->of_pictures = can_be_split(source, by_ffmpeg);
    video->info = (cli_video_info){.frame_rate = {USUAL_FRAME_RATE, 1},
                                   .matrix = UNSPECIFIED,
                                   .primaries = UNSPECIFIED,
                                   .transfer = UNSPECIFIED};
    if (video->of_pictures && !by_ffmpeg)
        return VKS_OK;
    CLI_CHECK(cli_load_video_module(&video->module, error));
    const cli_decoder_desc decoder = {.source = video->of_pictures ? NULL : source,
                                      .threads = cli_decoding_threads(),
                                      .live = video->live,
                                      .keeps_sound = desc->keeps_sound};
    return video->module->open_decoder(&decoder, &video->decoder, &video->info, error);
}

vks_status cli_video_open_source(cli_video *video, cli_source *source, const cli_video_desc *desc,
                                 vks_error *error) {
    *video = (cli_video){.name = cli_input_name(source->path), .source = *source};
    *source = (cli_source){0};
    const vks_status status = start(video, desc, error);
    if (status != VKS_OK)
        cli_video_close(video);
    return status;
}

cli_exit cli_video_open(cli_video *video, const char *path, const cli_video_desc *desc) {
    *video = (cli_video){0};
    cli_source source;
    vks_error error;
    if (cli_source_open(&source, path, &error) != VKS_OK ||
        cli_video_open_source(video, &source, desc, &error) != VKS_OK)
        return cli_fail(cli_input_name(path), &error);
    return CLI_OK;
}

/* Pictures carry no time, so a live one gets that of its arrival. */
static double time_picture(cli_video *video, int64_t index) {
    if (!video->live)
        return (double)index / USUAL_FRAME_RATE;
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    const double seconds = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
    if (index == 0)
        video->first_arrival = seconds;
    return seconds - video->first_arrival;
}

/* A picture that FFmpeg cannot decode is passed over, as a damaged frame of any video is. */
static bool next_picture(cli_video *video, cli_video_frame *frame) {
    while ((frame->file = cli_next_picture(&video->pictures, &video->source, &frame->file_size,
                                           &video->ending))) {
        frame->index = video->pictures.count - 1;
        frame->time = time_picture(video, frame->index);
        if (!video->module ||
            video->module->decode_file(video->decoder, frame, &video->ending) == VKS_OK)
            return true;
        cli_video_free_frame(video, frame);
    }
    return false;
}

bool cli_video_next(cli_video *video, cli_video_frame *frame) {
    *frame = (cli_video_frame){0};
    if (video->of_pictures)
        return next_picture(video, frame);
    if (video->module->decode(video->decoder, frame, &video->ending) &&
        cli_check_image_size(frame->layout.width, frame->layout.height, &video->ending) == VKS_OK)
        return true;
    cli_video_free_frame(video, frame);
    return false;
}

void cli_video_free_frame(const cli_video *video, cli_video_frame *frame) {
    if (frame->planes)
        video->module->free_planes(frame->planes);
    free(frame->file);
    frame->planes = NULL;
    frame->file = NULL;
}

vks_status cli_video_turn_upright(const cli_video_frame *frame, cli_image *image,
                                  vks_error *error) {
    static const int exif_orientations[2][4] = {{1, 6, 3, 8}, {2, 5, 4, 7}};
    const vks_frame *layout = &frame->layout;
    return cli_turn_upright(image, exif_orientations[layout->mirror][layout->rotation / 90], error);
}

vks_status cli_video_picture(const cli_video *video, const cli_video_frame *frame,
                             cli_conversion conversion, cli_image *image, vks_error *error) {
    CLI_CHECK(cli_image_create(image, frame->layout.width, frame->layout.height, 3, error));
    CLI_CHECK(video->module->convert(frame->planes, conversion, image->pixels, error));
    const uint8_t *end = image->pixels + cli_image_bytes(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 3) {
        const uint8_t blue = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = blue;
    }
    return cli_video_turn_upright(frame, image, error);
}

cli_exit cli_video_report_ending(const cli_video *video) {
    return video->ending.status == VKS_OK ? CLI_OK : cli_fail(video->name, &video->ending);
}

void cli_video_close(cli_video *video) {
    if (video->module)
        video->module->free_decoder(video->decoder);
    cli_source_close(&video->source);
    *video = (cli_video){0};
}

bool cli_video_is_likely(const char *path) {
    static const char *const extensions[] = {".3gp",  ".avi", ".flv",  ".h264",  ".h265", ".hevc",
                                             ".m2ts", ".m4v", ".mjpg", ".mjpeg", ".mkv",  ".mov",
                                             ".mp4",  ".mpg", ".mpeg", ".mts",   ".mxf",  ".ogv",
                                             ".ts",   ".wmv", ".webm", ".y4m"};
    for (size_t i = 0; i < CLI_COUNT(extensions); i++)
        if (cli_has_extension(path, extensions[i]))
            return true;
    return false;
}

bool cli_video_may_name_files(const char *path) {
    cli_source source;
    const bool is_list =
        cli_source_open(&source, path, NULL) == VKS_OK &&
        (memcmp(source.head, "ffconcat", 8) == 0 || memcmp(source.head, "#EXTM3U", 7) == 0);
    cli_source_close(&source);
    return is_list;
}
