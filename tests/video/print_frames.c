/* print_frames VIDEO prints, for each frame, "width height 3", a line break and its upright pixels.
 * print_frames VIDEO decode only decodes, and prints the number of frames: FFmpeg's own speed. */
#include "io/video/reader.h"

#include <string.h>

static cli_exit print_frame(const cli_video *video, const cli_video_frame *frame) {
    cli_image image;
    vks_error error;
    const vks_status status = cli_video_picture(video, frame, CLI_TO_BGR, &image, &error);
    if (status == VKS_OK) {
        printf("%d %d %d\n", image.width, image.height, image.channels);
        (void)fwrite(image.pixels, 1, cli_image_bytes(&image), stdout);
    }
    cli_image_free(&image);
    return status == VKS_OK ? CLI_OK : cli_fail(video->name, &error);
}

int main(int argc, char **argv) {
    cli_video video;
    if (argc < 2 || cli_video_open(&video, argv[1], &(cli_video_desc){.by_ffmpeg = true}) != CLI_OK)
        return CLI_BAD_INPUT;
    const bool only_decodes = argc > 2 && strcmp(argv[2], "decode") == 0;
    cli_exit status = CLI_OK;
    long long count = 0;
    for (cli_video_frame frame; status == CLI_OK && cli_video_next(&video, &frame); count++) {
        if (!only_decodes)
            status = print_frame(&video, &frame);
        cli_video_free_frame(&video, &frame);
    }
    if (only_decodes)
        printf("%lld\n", count);
    status = cli_worst(status, cli_video_report_ending(&video));
    cli_video_close(&video);
    return (int)status;
}
