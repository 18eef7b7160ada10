/* The boundary of vksight-video.so, the only part of the command that links FFmpeg. Debian's FFmpeg
 * brings over a hundred libraries, so the module is loaded when the first video needs it. */
#ifndef CLI_VIDEO_MODULE_H
#define CLI_VIDEO_MODULE_H

#include "io/image/image.h"
#include "io/source.h"

typedef struct cli_ratio {
    int numerator, denominator;
} cli_ratio;

typedef struct cli_decoder cli_decoder;
typedef struct cli_planes cli_planes; /* A decoded frame. Any thread may have it. */
typedef struct cli_sound cli_sound;   /* The sound that a decoder has read and no encoder taken. */
typedef struct cli_encoder cli_encoder;

typedef struct cli_decoder_desc {
    /* NULL for a decoder that is handed JPEG or PNM files. It must outlive the decoder. */
    cli_source *source;
    uint32_t threads;
    bool live; /* No frame is held back, whatever that costs. */
    bool keeps_sound;
} cli_decoder_desc;

typedef struct cli_video_info {
    int64_t frame_count; /* An estimate. 0 if unknown. */
    cli_ratio frame_rate;
    cli_ratio pixel_shape;           /* Upright width to height. 0 if unknown. */
    int matrix, primaries, transfer; /* The colour tags of ITU-T H.273. */
    cli_sound *sound;                /* NULL unless it is kept. The decoder owns it. */
} cli_video_info;

typedef struct cli_video_frame {
    int64_t index; /* From 0. */
    double time;   /* Seconds since the first frame. */

    cli_planes *planes;
    vks_frame layout;    /* BGR8 with no gap between rows, and the video's rotation. */
    double pixel_aspect; /* As stored: width over height. */
    int grey_bits;       /* 0 for colour. */

    /* Instead of those four: a picture file, yet to be decoded. */
    uint8_t *file;
    size_t file_size;
} cli_video_frame;

typedef enum cli_conversion {
    CLI_TO_BGR,        /* By the stream's range and matrix. */
    CLI_TO_OPENCV_BGR, /* As cv::VideoCapture in OpenCV 4.6, which ignores both. */
    CLI_TO_GREY,
    CLI_TO_DEEP_GREY
} cli_conversion;

/* Whether or not it opened, a decoder or encoder must be freed. NULL is accepted. */
typedef struct cli_video_module {
    uint32_t version; /* CLI_VIDEO_MODULE_VERSION. */

    /* `notice` gets each file that a playlist or a list of files leads to, on any thread. */
    void (*watch_files)(void (*notice)(const char *path));

    vks_status (*open_decoder)(const cli_decoder_desc *desc, cli_decoder **decoder,
                               cli_video_info *info, vks_error *error);
    /* False at the end. `error` then says whether the video was whole. */
    bool (*decode)(cli_decoder *decoder, cli_video_frame *frame, vks_error *error);
    /* Gives a frame that has a file its planes. */
    vks_status (*decode_file)(cli_decoder *decoder, cli_video_frame *frame, vks_error *error);
    /* Writes rows with no gap between them, to memory that is aligned to 16 bytes. */
    vks_status (*convert)(cli_planes *planes, cli_conversion conversion, void *pixels,
                          vks_error *error);
    void (*free_planes)(cli_planes *planes); /* Before their decoder. */
    void (*drop_sound)(cli_sound *sound);    /* What comes later too. */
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
