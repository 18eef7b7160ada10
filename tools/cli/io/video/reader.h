/* Reads a video from a local file or a pipe, or the pictures that follow each other in a pipe. */
#ifndef CLI_VIDEO_READER_H
#define CLI_VIDEO_READER_H

#include "io/image/stream.h"
#include "io/video/module.h"

typedef struct cli_video_desc {
    bool live;        /* If it is a pipe, frames may be dropped. */
    bool keeps_sound; /* For one writer. */
    bool by_ffmpeg;   /* Also a pipe's pictures, which otherwise get the pixels of a still. */
} cli_video_desc;

/* It must not move while it is open. */
typedef struct cli_video {
    const char *name; /* For messages. */
    cli_video_info info;
    bool live;
    atomic_bool stop; /* Ends another thread's wait for a frame. */

    cli_source source;
    const cli_video_module *module; /* NULL if FFmpeg is not needed. */
    cli_decoder *decoder;
    bool of_pictures;
    cli_picture_stream pictures;
    double first_arrival;
    vks_error ending;
} cli_video;

/* Whether it is one picture, or in a pipe perhaps several. Motion JPEG goes by its name. */
bool cli_begins_as_still(const cli_source *source);

/* "-" is standard input. Reports a failure, and then leaves nothing to close. */
cli_exit cli_video_open(cli_video *video, const char *path, const cli_video_desc *desc);

/* The same without the report. It takes the source over, and zeroes the caller's. */
vks_status cli_video_open_source(cli_video *video, cli_source *source, const cli_video_desc *desc,
                                 vks_error *error);

/* The next frame, whose size may differ from the last one's. False when there is none, for whatever
 * reason. One thread at a time. */
bool cli_video_next(cli_video *video, cli_video_frame *frame);

/* Any thread may call these two. The first accepts a zeroed frame, and leaves its numbers. */
void cli_video_free_frame(const cli_video *video, cli_video_frame *frame);

/* A frame's planes as an image, upright and RGB. */
vks_status cli_video_picture(const cli_video *video, const cli_video_frame *frame,
                             cli_conversion conversion, cli_image *image, vks_error *error);

/* Turns an image of a frame as the video says. */
vks_status cli_video_turn_upright(const cli_video_frame *frame, cli_image *image, vks_error *error);

/* If the end was reached and the video was cut off or damaged, reports that and fails. */
cli_exit cli_video_report_ending(const cli_video *video);

/* Accepts a zeroed video, and leaves one. */
void cli_video_close(cli_video *video);

/* Whether the extension is a common one for video. */
bool cli_video_is_likely(const char *path);

/* Whether a regular file begins as a playlist or a list of files does. */
bool cli_video_may_name_files(const char *path);

#endif
