/* print_frames VIDEO prints, for each frame, "width height 3", a line break and its upright pixels.
 * print_frames VIDEO decode|convert only does that much, and prints the time: the decoder alone. */
#include "io/video/reader.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static cli_exit print_frames(cli_video *video, cli_image *image) {
    while (cli_video_next(video)) {
        CLI_TRY(cli_video_picture(video, image));
        printf("%d %d %d\n", image->width, image->height, image->channels);
        (void)fwrite(image->pixels, 1, cli_image_bytes(image), stdout);
    }
    return CLI_OK;
}

static cli_exit time_frames(cli_video *video, cli_image *image, bool convert) {
    struct timespec start, end;
    (void)timespec_get(&start, TIME_UTC);
    while (cli_video_next(video)) {
        const vks_frame *layout = &video->frame.layout;
        if (layout->width != image->width || layout->height != image->height) {
            cli_image_free(image);
            if (cli_image_create(image, layout->width, layout->height, 3, NULL) != VKS_OK)
                return cli_out_of_memory();
        }
        if (convert)
            CLI_TRY(cli_video_convert(video, image->pixels));
    }
    (void)timespec_get(&end, TIME_UTC);
    printf("%lld frames in %.3f s\n", (long long)video->frame.index + 1,
           (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) * 1e-9);
    return CLI_OK;
}

int main(int argc, char **argv) {
    cli_video video;
    if (argc < 2 || cli_video_open(&video, argv[1]) != CLI_OK)
        return CLI_BAD_INPUT;
    cli_image image = {0};
    const cli_exit status = argc > 2 ? time_frames(&video, &image, strcmp(argv[2], "convert") == 0)
                                     : print_frames(&video, &image);
    cli_image_free(&image);
    return (int)cli_worst(cli_video_close(&video), status);
}
