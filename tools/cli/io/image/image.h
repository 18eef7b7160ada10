/* Pictures in memory and in files, with the pixels of cv::imread. */
#ifndef CLI_IMAGE_IMAGE_H
#define CLI_IMAGE_IMAGE_H

#include "io/source.h"
#include "support/pool.h"

#include <vksight/frame.h>

/* Upright, with no gap between rows. */
typedef struct cli_image {
    int32_t width, height;
    int32_t channels; /* 1: grey. 3: RGB. 4: RGB and a byte that means nothing. */
    uint8_t *pixels;
    bool lent; /* The pixels are someone else's to free. */
} cli_image;

/* A caller's part in decoding one picture. All of it may be zero. */
typedef struct cli_decoding {
    cli_pool_item *item; /* Claims the memory before it is taken. */
    /* Memory to decode into, or NULL. It is asked once at most, and only by some decoders. */
    uint8_t *(*lend)(void *user, const vks_frame *frame);
    void *user;

    char warning[160]; /* Set by the decoder. */
} cli_decoding;

#define CLI_IMAGE_FORMATS "JPEG, PNG, WebP, TIFF, BMP or PNM"

/* Reads any of those, whatever the extension; "-" is standard input. Colour has 4 channels
 * unless that would exceed 128 MiB. Reports a failure by name. Any thread may call it. */
cli_exit cli_image_load(const char *path, cli_image *image);
cli_exit cli_image_load_with(const char *path, cli_decoding *decoding, cli_image *image);

/* The same from an open source, and whether that begins like one of the formats. */
cli_exit cli_image_read(const cli_source *source, cli_decoding *decoding, cli_image *image);
bool cli_image_is_known(const cli_source *source);

/* The same from memory, with no report. */
vks_status cli_image_decode(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error);
vks_status cli_image_decode_with(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                                 cli_image *image, vks_error *error);

/* Whether a regular file is meant as a picture, by its extension or else by its first bytes. */
bool cli_image_is_likely(const char *path);
bool cli_image_has_extension(const char *path);

/* Whether the extension names a format that cli_image_save writes. */
bool cli_image_can_save(const char *path);
#define CLI_SAVED_EXTENSIONS ".png, .jpg, .jpeg, .bmp or .ppm"

/* Writes 3 channels, or for PNG also 1, through a temporary name, and reports a failure. */
cli_exit cli_image_save(const cli_image *image, const char *path);

/* A black image. Each side must be from 1 to VKS_FRAME_MAX_SIDE. */
vks_status cli_image_create(cli_image *image, int64_t width, int64_t height, int32_t channels,
                            vks_error *error);

vks_status cli_image_copy_as_rgb(const cli_image *image, cli_image *copy, vks_error *error);

/* Accepts a zeroed image, and leaves one. */
void cli_image_free(cli_image *image);

vks_frame cli_image_frame(const cli_image *image);

static inline size_t cli_image_bytes(const cli_image *image) {
    return (size_t)image->width * (size_t)image->height * (size_t)image->channels;
}

static inline uint8_t *cli_image_at(const cli_image *image, int32_t x, int32_t y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * (size_t)image->channels;
}

#endif
