/* The boundary of vksight-video.so, the only part of the command that links FFmpeg. Debian's FFmpeg
 * brings over a hundred libraries, so the module is loaded when the first video needs it. */
#ifndef CLI_VIDEO_MODULE_H
#define CLI_VIDEO_MODULE_H

#include "io/image/image.h"
#include "io/source.h"

typedef struct cli_ratio {
    int numerator, denominator;
} cli_ratio;

typedef struct cli_video_info {
    int64_t frame_count; /* An estimate. 0 if unknown. */
    cli_ratio frame_rate;
    cli_ratio pixel_shape;           /* Upright width to height. 0 if unknown. */
    int matrix, primaries, transfer; /* The colour tags of ITU-T H.273. */
} cli_video_info;

typedef struct cli_video_frame {
    vks_frame layout; /* BGR8 with no gap between rows, and the video's rotation. */
    int64_t index;    /* From 0. */
    double time;      /* Seconds since the first frame. */
} cli_video_frame;

typedef struct cli_decoder cli_decoder;
typedef struct cli_encoder cli_encoder;

/* Whether or not it opened, a decoder or encoder must be freed. NULL is accepted. */
typedef struct cli_video_module {
    uint32_t version; /* CLI_VIDEO_MODULE_VERSION. */

    vks_status (*open_decoder)(const cli_source *source, cli_decoder **decoder,
                               cli_video_info *info, vks_error *error);
    /* False at the end. `error` then says whether the video was whole. */
    bool (*decode)(cli_decoder *decoder, cli_video_frame *frame, vks_error *error);
    vks_status (*convert)(cli_decoder *decoder, uint8_t *pixels, vks_error *error);
    void (*free_decoder)(cli_decoder *decoder);

    vks_status (*open_encoder)(FILE *stream, const char *container, const cli_video_info *info,
                               vks_size size, cli_encoder **encoder, vks_error *error);
    vks_status (*encode)(cli_encoder *encoder, const cli_image *image, double time,
                         vks_error *error);
    vks_status (*finish)(cli_encoder *encoder, vks_error *error);
    void (*free_encoder)(cli_encoder *encoder);
} cli_video_module;

#define CLI_VIDEO_MODULE_VERSION                                                                   \
    (VKS_VERSION_MAJOR * 1000000 + VKS_VERSION_MINOR * 1000 + VKS_VERSION_PATCH)

/* Loads the module from beside the program or from its installed place, once. One thread only. */
vks_status cli_load_video_module(const cli_video_module **module, vks_error *error);

#endif
