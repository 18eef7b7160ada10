/* PBM, PGM and PPM. stb_image reads only two of the six kinds, takes the wrong byte of a 16-bit
 * sample, and leaves the pixels of a cut-off file uninitialised. */
#include "io/image/decoders.h"

#include <ctype.h>
#include <stdlib.h>

enum { NO_NUMBER = -1, MAX_DIGITS = 10 };

typedef struct pnm_reader {
    const uint8_t *at, *end;
    bool text, bitmap;
    int32_t samples; /* For each pixel. */
    int64_t width, height, white;
    uint16_t *deep; /* Where the next sample of more than 8 bits goes too. */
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
    if (reader->deep)
        *reader->deep++ = (uint16_t)value;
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

static int64_t row_bytes(const pnm_reader *reader) {
    return reader->bitmap ? (reader->width + 7) / 8
                          : reader->width * reader->samples * (reader->white > 255 ? 2 : 1);
}

static void read_binary_row(const pnm_reader *reader, const uint8_t *row, uint8_t *pixel,
                            int32_t channels) {
    for (int64_t x = 0; x < reader->width; x++, pixel += channels)
        if (reader->bitmap)
            *pixel = row[x / 8] & 0x80 >> x % 8 ? 0 : 255;
        else
            for (int32_t i = 0; i < reader->samples; i++)
                pixel[i] = *row++;
}

static vks_status read_binary(pnm_reader *reader, const cli_image *image, vks_error *error) {
    const uint8_t *data = reader->at + 1;
    const int64_t size = row_bytes(reader) * image->height;
    if (reader->end - data < size)
        return CLI_CUT_OFF(error, "PNM");
    if (reader->deep) {
        for (int64_t i = 0; i < size / 2; i++)
            reader->deep[i] = (uint16_t)(data[2 * i] << 8 | data[2 * i + 1]);
        cli_take_high_bytes(reader->deep, image);
        return VKS_OK;
    }
    for (int32_t y = 0; y < image->height; y++)
        read_binary_row(reader, data + y * row_bytes(reader), cli_image_at(image, 0, y),
                        image->channels);
    return VKS_OK;
}

static vks_status read_header(const uint8_t *bytes, size_t size, pnm_reader *reader,
                              vks_error *error) {
    const int kind = bytes[1] - '0';
    *reader = (pnm_reader){.at = bytes + 2,
                           .end = bytes + size,
                           .text = kind <= 3,
                           .bitmap = kind == 1 || kind == 4,
                           .samples = kind == 3 || kind == 6 ? 3 : 1};
    reader->width = read_number(reader, MAX_DIGITS);
    reader->height = read_number(reader, MAX_DIGITS);
    reader->white = reader->bitmap ? 1 : read_number(reader, MAX_DIGITS);
    if (reader->width == NO_NUMBER || reader->height == NO_NUMBER || reader->white == NO_NUMBER)
        return fail_number(reader, error);
    CLI_CHECK(cli_check_image_size(reader->width, reader->height, error));
    if (reader->white < 1 || reader->white > UINT16_MAX)
        return CLI_INVALID(error, "the PNM file's largest value is %lld; it must be from 1 to %d",
                           (long long)reader->white, UINT16_MAX);
    return VKS_OK;
}

size_t cli_measure_pnm(const uint8_t *bytes, size_t size) {
    pnm_reader reader;
    if (read_header(bytes, size, &reader, NULL) != VKS_OK || reader.text)
        return reader.at == reader.end ? 0 : SIZE_MAX;
    return (size_t)(reader.at + 1 - bytes + row_bytes(&reader) * reader.height);
}

vks_status cli_decode_pnm(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                          cli_image *image, vks_error *error) {
    pnm_reader reader;
    CLI_CHECK(read_header(bytes, size, &reader, error));
    const int64_t width = reader.width, height = reader.height;
    CLI_CHECK(cli_admit_image(decoding, width, height, error));
    CLI_CHECK(cli_image_create(
        image, width, height, reader.samples == 1 ? 1 : cli_colour_channels(width, height), error));
    uint16_t *samples = NULL;
    if (reader.white > 255)
        CLI_CHECK(cli_create_samples(image, &samples, error));
    reader.deep = samples;
    vks_status status =
        reader.text ? read_text(&reader, image, error) : read_binary(&reader, image, error);
    if (status == VKS_OK && samples)
        status = cli_mind_range(samples, image, decoding, error);
    free(samples);
    return status;
}
