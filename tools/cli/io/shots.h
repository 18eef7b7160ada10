/* A picture or a video's frame, which a pool's thread makes ready to be searched. */
#ifndef CLI_SHOTS_H
#define CLI_SHOTS_H

#include "io/video/reader.h"

#include <vksight/detector.h>

typedef struct cli_loader {
    vks_detector *lender; /* Optional. Its memory takes the pixels. */
    bool as_opencv;       /* A video has cv::VideoCapture's pixels. */
    bool with_pictures;
    size_t budget; /* Bytes, for the shots of one pool. */
} cli_loader;

/* With the budget that suits the device. */
cli_loader cli_loader_for(const vks_runner *runner);

typedef struct cli_shot {
    cli_pool_item base;
    const cli_loader *loader;
    cli_exit status; /* A failure is among the base's reports. */

    /* A file. If it is a video it is left open, and if it is a pipe unopened. */
    char *path;
    size_t number;
    bool is_left;
    cli_source source;

    /* Or a frame. Its planes are gone once it is loaded. */
    cli_video_frame frame;
    bool is_first;

    vks_frame layout;
    const void *pixels; /* NULL if there is nothing to search. */
    void *reserved;     /* The lender's memory. Forget it once it is submitted. */
    cli_image image;
    cli_image picture; /* Upright RGB, if the loader wants it. */
    vks_error refusal; /* The detector's. */
} cli_shot;

void cli_load_file(cli_shot *shot);
void cli_load_frame(cli_shot *shot, const cli_video *video);

/* A pool's `clear`. */
void cli_clear_shot(void *user, void *item);

/* That of its frame, within what a detector takes, or 1. */
double cli_shot_pixel_aspect(const cli_shot *shot);

#endif
