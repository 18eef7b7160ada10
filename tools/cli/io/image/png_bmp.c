/* PNG and BMP go through stb_image. It accepts some cut-off and damaged files and fills in the
 * pixels, so each file's structure is checked here first. */
#include "io/image/decoders.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static uint32_t big_endian(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static vks_status fail(const char *format, vks_error *error) {
    return CLI_ERROR(error, VKS_BAD_FILE, "cannot decode the %s file: %s", format,
                     stbi_failure_reason() ? stbi_failure_reason() : "it is damaged");
}

static vks_status decode(const char *format, const uint8_t *bytes, size_t size, int32_t channels,
                         cli_image *image, vks_error *error) {
    cli_forget_stb_failure();
    image->channels = channels;
    image->pixels =
        stbi_load_from_memory(bytes, (int)size, &image->width, &image->height, NULL, channels);
    return image->pixels ? VKS_OK : fail(format, error);
}

static vks_status decode_deep(const uint8_t *bytes, size_t size, int32_t channels,
                              cli_decoding *decoding, cli_image *image, vks_error *error) {
    int width = 0, height = 0;
    cli_forget_stb_failure();
    uint16_t *samples =
        stbi_load_16_from_memory(bytes, (int)size, &width, &height, NULL, channels == 1 ? 1 : 3);
    if (!samples)
        return fail("PNG", error);
    vks_status status = cli_image_create(image, width, height, channels, error);
    if (status == VKS_OK) {
        cli_take_high_bytes(samples, image);
        status = cli_mind_range(samples, image, decoding, error);
    }
    free(samples);
    return status;
}

static vks_status check_chunks(const uint8_t *bytes, size_t size, int *orientation,
                               vks_error *error) {
    enum { SIGNATURE = 8, FRAMING = 12, ANCILLARY = 0x20 };
    for (size_t at = SIGNATURE;;) {
        if (size - at < FRAMING || size - at - FRAMING < big_endian(bytes + at))
            return CLI_CUT_OFF(error, "PNG");
        const uint32_t length = big_endian(bytes + at);
        const uint8_t *type = bytes + at + 4, *data = type + 4;
        if (memcmp(type, "IEND", 4) == 0)
            return VKS_OK;
        if (!(type[0] & ANCILLARY) && crc32(0, type, length + 4) != big_endian(data + length))
            return CLI_ERROR(error, VKS_BAD_FILE,
                             "the PNG file is damaged: the chunk at byte %zu fails its checksum",
                             at);
        if (memcmp(type, "eXIf", 4) == 0)
            *orientation = cli_exif_orientation(data, length);
        at += FRAMING + (size_t)length;
    }
}

vks_status cli_decode_png(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                          cli_image *image, vks_error *error) {
    enum {
        FIRST_TYPE = 12,
        WIDTH = 16,
        HEIGHT = 20,
        DEPTH = 24,
        COLOUR_TYPE = 25,
        HEADER_END = 33
    };
    enum { HAS_PALETTE = 1, HAS_COLOUR = 2 };
    if (size < HEADER_END)
        return CLI_CUT_OFF(error, "PNG");
    if (memcmp(bytes + FIRST_TYPE, "IHDR", 4) != 0)
        return CLI_ERROR(error, VKS_BAD_FILE, "the PNG file does not begin with its header");
    const int64_t width = big_endian(bytes + WIDTH), height = big_endian(bytes + HEIGHT);
    int orientation = 1;
    CLI_CHECK(cli_admit_image(decoding, width, height, error));
    CLI_CHECK(check_chunks(bytes, size, &orientation, error));
    const int32_t channels =
        bytes[COLOUR_TYPE] & HAS_COLOUR ? cli_colour_channels(width, height) : 1;
    CLI_CHECK(bytes[DEPTH] == 16 ? decode_deep(bytes, size, channels, decoding, image, error)
                                 : decode("PNG", bytes, size, channels, image, error));
    if (bytes[COLOUR_TYPE] & HAS_PALETTE)
        cli_reduce_if_grey(image);
    return cli_turn_upright(image, orientation, error);
}

typedef struct bmp_header {
    int64_t width, height, first_pixel;
    uint32_t depth;
    bool six_bit_green;
} bmp_header;

static vks_status read_bmp_header(const uint8_t *bytes, size_t size, bmp_header *header,
                                  vks_error *error) {
    enum { FIRST_PIXEL = 10, INFO = 14, WIDTH = 18, HEIGHT = 22, DEPTH = 28, COMPRESSION = 30 };
    enum { INFO_END = 54, GREEN_MASK = 58, PLAIN = 0, MASKED = 3 };
    if (size < INFO_END)
        return CLI_CUT_OFF(error, "BMP");
    if (cli_little_endian(bytes + INFO, 4) < INFO_END - INFO)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "OS/2 BMP files are not supported");
    const uint32_t compression = cli_little_endian(bytes + COMPRESSION, 4);
    if (compression != PLAIN && compression != MASKED)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "compressed BMP files are not supported");
    *header = (bmp_header){.width = (int32_t)cli_little_endian(bytes + WIDTH, 4),
                           .height = llabs((int32_t)cli_little_endian(bytes + HEIGHT, 4)),
                           .first_pixel = cli_little_endian(bytes + FIRST_PIXEL, 4),
                           .depth = cli_little_endian(bytes + DEPTH, 2),
                           .six_bit_green = compression == MASKED && size >= GREEN_MASK + 4 &&
                                            cli_little_endian(bytes + GREEN_MASK, 4) == 0x7E0};
    return VKS_OK;
}

/* OpenCV widens 5 or 6 bits with zeros, where stb_image repeats the high bits. */
static void clear_low_bits(const cli_image *image, bool six_bit_green) {
    for (size_t at = 0; at < cli_image_bytes(image); at += (size_t)image->channels) {
        image->pixels[at] &= 0xF8;
        image->pixels[at + 1] &= six_bit_green ? 0xFC : 0xF8;
        image->pixels[at + 2] &= 0xF8;
    }
}

vks_status cli_decode_bmp(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                          cli_image *image, vks_error *error) {
    bmp_header header;
    CLI_CHECK(read_bmp_header(bytes, size, &header, error));
    CLI_CHECK(cli_admit_image(decoding, header.width, header.height, error));
    const uint32_t depth = header.depth;
    if (depth != 1 && depth != 4 && depth != 8 && depth != 16 && depth != 24 && depth != 32)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "BMP files of %u bits are not supported", depth);
    const int64_t row_bytes = (header.width * depth + 31) / 32 * 4;
    if (header.first_pixel + row_bytes * header.height > (int64_t)size)
        return CLI_CUT_OFF(error, "BMP");
    CLI_CHECK(
        decode("BMP", bytes, size, cli_colour_channels(header.width, header.height), image, error));
    if (depth == 16)
        clear_low_bits(image, header.six_bit_green);
    if (depth <= 8)
        cli_reduce_if_grey(image);
    return VKS_OK;
}
