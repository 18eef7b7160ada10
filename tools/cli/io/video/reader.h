/* Reads a video from a local file or a pipe, with the pixels of cv::VideoCapture.
 *
 *     cli_video video;
 *     CLI_TRY(cli_video_open(&video, path));
 *     while (cli_video_next(&video))
 *         ... a job for video.frame.layout, and cli_video_convert into its input ...
 *     return cli_video_close(&video); */
#ifndef CLI_VIDEO_READER_H
#define CLI_VIDEO_READER_H

#include "io/video/module.h"

/* It must not move while it is open. */
typedef struct cli_video {
    const char *name; /* For messages. */
    cli_video_info info;
    cli_video_frame frame; /* The current one. Its size may change in mid-stream. */

    cli_source source;
    const cli_video_module *module;
    cli_decoder *decoder;
    vks_error ending;
} cli_video;

/* "-" is standard input. Reports a failure, and then leaves nothing to close. */
cli_exit cli_video_open(cli_video *video, const char *path);

/* The same without the report. It takes the source over, and zeroes the caller's. */
vks_status cli_video_open_source(cli_video *video, cli_source *source, vks_error *error);

/* Decodes the next frame. False when there is none, for whatever reason. */
bool cli_video_next(cli_video *video);

/* Writes the current frame as frame.layout describes it: width x height x 3 bytes, aligned to 16.
 * These two report a failure. */
cli_exit cli_video_convert(const cli_video *video, void *pixels);

/* Replaces `image`, which begins zeroed, with the current frame: upright, and RGB. */
cli_exit cli_video_picture(const cli_video *video, cli_image *image);

/* If the end was reached and the video was cut off or damaged, reports that and fails. */
cli_exit cli_video_close(cli_video *video);

/* The size to which boxes and pictures refer. */
vks_size cli_upright_size(const vks_frame *layout);

/* Whether the extension is a common one for video. */
bool cli_video_is_likely(const char *path);

#endif
