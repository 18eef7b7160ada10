/* What the readers of the file formats share. After a failure, the caller frees the image. */
#ifndef CLI_IMAGE_DECODERS_H
#define CLI_IMAGE_DECODERS_H

#include "io/image/image.h"

#define CLI_CUT_OFF(error, format) CLI_ERROR(error, VKS_BAD_FILE, "the " format " file is cut off")

vks_status cli_decode_jpeg(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                           cli_image *image, vks_error *error);
vks_status cli_decode_png(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                          cli_image *image, vks_error *error);
vks_status cli_decode_bmp(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                          cli_image *image, vks_error *error);
vks_status cli_decode_pnm(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                          cli_image *image, vks_error *error);
vks_status cli_decode_tiff(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                           cli_image *image, vks_error *error);
vks_status cli_decode_webp(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                           cli_image *image, vks_error *error);

/* stb_image keeps a thread's last reason, and some of its failures give none. */
void cli_forget_stb_failure(void);

uint32_t cli_little_endian(const uint8_t *at, int size);

/* For grey that a format or a decoder can give only as colour. */
void cli_reduce_if_grey(cli_image *image);

vks_status cli_check_image_size(int64_t width, int64_t height, vks_error *error);

/* The same, and then waits until the caller has room for such a picture. */
vks_status cli_admit_image(cli_decoding *decoding, int64_t width, int64_t height, vks_error *error);

/* Deep samples go row by row, 1 for each pixel of a grey image and otherwise 3. */
vks_status cli_create_samples(const cli_image *image, uint16_t **samples, vks_error *error);
void cli_take_high_bytes(const uint16_t *samples, const cli_image *image);

/* With --stretch, sets the pixels anew. Otherwise warns if the samples use little of their range.
 */
vks_status cli_mind_range(const uint16_t *samples, const cli_image *image, cli_decoding *decoding,
                          vks_error *error);

/* The length of the binary PNM file that begins so: 0 if its header is not all there, and SIZE_MAX
 * if that does not tell. */
size_t cli_measure_pnm(const uint8_t *bytes, size_t size);

/* 4, which the kernels read fastest, or 3 where that would not fit one storage buffer. */
int32_t cli_colour_channels(int64_t width, int64_t height);

/* The orientation, 1 to 8, in EXIF data that begins at its TIFF header. 1 if it names none. */
int cli_exif_orientation(const uint8_t *tiff, size_t size);

vks_status cli_turn_upright(cli_image *image, int orientation, vks_error *error);

#endif
