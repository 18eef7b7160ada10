/* Decoded frames, and their conversion. Each has its own converter, so that threads share none. */
#ifndef CLI_VIDEO_FFMPEG_PLANES_H
#define CLI_VIDEO_FFMPEG_PLANES_H

#include "io/video/ffmpeg/ffmpeg.h"

#include <libswscale/swscale.h>

/* Keeps the planes that were freed, since making a converter costs as much as using it. */
typedef struct cli_planes_store {
    pthread_mutex_t lock;
    cli_planes *unused;
} cli_planes_store;

/* Moves the frame's content there. NULL if memory ran out. */
cli_planes *cli_take_planes(cli_planes_store *store, AVFrame *frame);

vks_status cli_convert(cli_planes *planes, cli_conversion conversion, void *pixels,
                       vks_error *error);
void cli_free_planes(cli_planes *planes);
void cli_empty_store(cli_planes_store *store);

/* For a converter between RGB and YCbCr, either way. An unknown matrix is BT.601. */
void cli_set_colours(struct SwsContext *converter, enum AVColorSpace matrix, bool full_source);

#endif
