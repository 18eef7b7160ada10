/* What the readers of the file formats share. After a failure, the caller frees the image. */
#ifndef CLI_IMAGE_DECODERS_H
#define CLI_IMAGE_DECODERS_H

#include "io/image/image.h"

#define CLI_CUT_OFF(error, format) CLI_ERROR(error, VKS_BAD_FILE, "the " format " file is cut off")

vks_status cli_decode_jpeg(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error);
vks_status cli_decode_png(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error);
vks_status cli_decode_bmp(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error);
vks_status cli_decode_pnm(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error);
vks_status cli_decode_tiff(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error);
vks_status cli_decode_webp(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error);

uint32_t cli_little_endian(const uint8_t *at, int size);

/* For grey that a format or a decoder can give only as colour. */
void cli_reduce_if_grey(cli_image *image);

vks_status cli_check_image_size(int64_t width, int64_t height, vks_error *error);

/* 4, which the kernels read fastest, or 3 where that would not fit one storage buffer. */
int32_t cli_colour_channels(int64_t width, int64_t height);

/* The orientation, 1 to 8, in EXIF data that begins at its TIFF header. 1 if it names none. */
int cli_exif_orientation(const uint8_t *tiff, size_t size);

vks_status cli_turn_upright(cli_image *image, int orientation, vks_error *error);

#endif
