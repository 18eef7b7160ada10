/* PBM, PGM and PPM. stb_image reads only two of the six kinds, takes the wrong byte of a 16-bit
 * sample, and leaves the pixels of a cut-off file uninitialised. */
#include "io/image/decoders.h"

#include <ctype.h>

enum { NO_NUMBER = -1, MAX_DIGITS = 10 };

typedef struct pnm_reader {
    const uint8_t *at, *end;
    bool text, bitmap;
    int32_t samples; /* For each pixel. */
    int64_t white;
} pnm_reader;

static int64_t read_number(pnm_reader *reader, int most_digits) {
    for (bool comment = false; reader->at < reader->end; reader->at++) {
        comment = *reader->at == '#' || (comment && *reader->at != '\n' && *reader->at != '\r');
        if (!comment && !isspace(*reader->at))
            break;
    }
    int64_t number = 0;
    int digits = 0;
    for (; digits < most_digits && reader->at < reader->end && isdigit(*reader->at); digits++)
        number = number * 10 + (*reader->at++ - '0');
    /* A number at the very end may have lost digits. */
    return digits == 0 || (most_digits > 1 && reader->at == reader->end) ? NO_NUMBER : number;
}

static vks_status fail_number(const pnm_reader *reader, vks_error *error) {
    if (reader->at == reader->end)
        return CLI_CUT_OFF(error, "PNM");
    return CLI_ERROR(error, VKS_BAD_FILE, "the PNM file has text where a number should be");
}

/* As in OpenCV, only text of up to 8 bits is scaled to its white; 16 bits lose their low byte. */
static int read_text_sample(pnm_reader *reader) {
    const int64_t number = read_number(reader, reader->bitmap ? 1 : MAX_DIGITS);
    if (number == NO_NUMBER)
        return NO_NUMBER;
    if (reader->bitmap)
        return number ? 0 : 255;
    const int64_t value = number < reader->white ? number : reader->white;
    return (int)(reader->white > 255 ? value >> 8 : value * 255 / reader->white);
}

static vks_status read_text(pnm_reader *reader, const cli_image *image, vks_error *error) {
    for (size_t at = 0; at < cli_image_bytes(image); at += (size_t)image->channels)
        for (int32_t i = 0; i < reader->samples; i++) {
            const int sample = read_text_sample(reader);
            if (sample == NO_NUMBER)
                return fail_number(reader, error);
            image->pixels[at + (size_t)i] = (uint8_t)sample;
        }
    return VKS_OK;
}

static vks_status read_binary(const pnm_reader *reader, const cli_image *image, vks_error *error) {
    const int32_t sample_bytes = reader->white > 255 ? 2 : 1;
    const int64_t row_bytes =
        reader->bitmap ? (image->width + 7) / 8 : image->width * reader->samples * sample_bytes;
    const uint8_t *row = reader->at + 1;
    if (reader->end - row < row_bytes * image->height)
        return CLI_CUT_OFF(error, "PNM");
    for (int32_t y = 0; y < image->height; y++, row += row_bytes)
        for (int32_t x = 0; x < image->width; x++) {
            uint8_t *pixel = cli_image_at(image, x, y);
            if (reader->bitmap)
                *pixel = row[x / 8] & 0x80 >> x % 8 ? 0 : 255;
            else
                for (int32_t i = 0; i < reader->samples; i++)
                    pixel[i] = row[(x * reader->samples + i) * sample_bytes];
        }
    return VKS_OK;
}

vks_status cli_decode_pnm(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error) {
    const int kind = bytes[1] - '0';
    pnm_reader reader = {.at = bytes + 2,
                         .end = bytes + size,
                         .text = kind <= 3,
                         .bitmap = kind == 1 || kind == 4,
                         .samples = kind == 3 || kind == 6 ? 3 : 1};
    const int64_t width = read_number(&reader, MAX_DIGITS);
    const int64_t height = read_number(&reader, MAX_DIGITS);
    reader.white = reader.bitmap ? 1 : read_number(&reader, MAX_DIGITS);
    if (width == NO_NUMBER || height == NO_NUMBER || reader.white == NO_NUMBER)
        return fail_number(&reader, error);
    CLI_CHECK(cli_check_image_size(width, height, error));
    if (reader.white < 1 || reader.white > UINT16_MAX)
        return CLI_INVALID(error, "the PNM file's largest value is %lld; it must be from 1 to %d",
                           (long long)reader.white, UINT16_MAX);
    CLI_CHECK(cli_image_create(
        image, width, height, reader.samples == 1 ? 1 : cli_colour_channels(width, height), error));
    return reader.text ? read_text(&reader, image, error) : read_binary(&reader, image, error);
}
