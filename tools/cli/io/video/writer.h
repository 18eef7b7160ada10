/* Writes frames as a video, through a temporary name. */
#ifndef CLI_VIDEO_WRITER_H
#define CLI_VIDEO_WRITER_H

#include "io/outputs.h"
#include "io/video/reader.h"

#define CLI_VIDEO_EXTENSIONS ".mp4, .mkv, .mov, .webm or .avi"

/* Whether the extension names a container that the writer makes. */
bool cli_video_can_save(const char *path);

typedef struct cli_video_writer {
    const char *path;
    const cli_video_module *module;
    cli_video_info info;
    vks_output output;
    cli_encoder *encoder;
} cli_video_writer;

/* The frame rate, pixel shape and colour tags are those of `like`. It must outlive the writer,
 * which counts as an open cli_output. All three functions report their failures. */
cli_exit cli_video_writer_open(cli_video_writer *writer, const char *path, const cli_video *like,
                               bool with_sound);

/* `image` has 3 channels, and `time` is its cli_video_frame's. The first image sets the video's
 * size, less an odd last row or column; an image of another size is scaled to it. */
cli_exit cli_video_writer_add(cli_video_writer *writer, const cli_image *image, double time);

/* Puts the file in place if `status` is CLI_OK and it has a frame, else leaves the old one as it
 * was. A video that is not `whole` replaces no file. Returns the final status.
 * Accepts a zeroed writer, and leaves one. */
cli_exit cli_video_writer_close(cli_video_writer *writer, cli_exit status, bool whole);

#endif
