/* TIFF goes through libtiff's RGBA interface, as in OpenCV. */
#include "io/image/decoders.h"
#include "io/image/tiff_samples.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct tiff_reader {
    const uint8_t *bytes;
    uint64_t size, at;
    bool ran_out;
    char complaint[1024]; /* The first. libtiff needs this much room. */
} tiff_reader;

static tmsize_t read_bytes(thandle_t user, void *bytes, tmsize_t wanted) {
    tiff_reader *reader = user;
    const uint64_t left = reader->at < reader->size ? reader->size - reader->at : 0;
    const size_t count = (uint64_t)wanted < left ? (size_t)wanted : (size_t)left;
    reader->ran_out |= count < (size_t)wanted;
    if (count)
        memcpy(bytes, reader->bytes + reader->at, count);
    reader->at += count;
    return (tmsize_t)count;
}

static toff_t seek(thandle_t user, toff_t offset, int whence) {
    tiff_reader *reader = user;
    const uint64_t base = whence == SEEK_CUR ? reader->at : reader->size;
    return reader->at = whence == SEEK_SET ? offset : base + offset;
}

static toff_t get_size(thandle_t user) {
    return ((const tiff_reader *)user)->size;
}

static int close_nothing(thandle_t user) {
    (void)user;
    return 0;
}

__attribute__((format(printf, 3, 0))) static void on_error(thandle_t user, const char *function,
                                                           const char *format, va_list arguments) {
    (void)function;
    tiff_reader *reader = user;
    if (reader && !reader->complaint[0])
        (void)vsnprintf(reader->complaint, sizeof reader->complaint, format, arguments);
}

static void redirect_messages(void) {
    (void)TIFFSetWarningHandler(NULL);
    (void)TIFFSetErrorHandler(NULL);
    (void)TIFFSetErrorHandlerExt(on_error);
}

static vks_status fail(const tiff_reader *reader, vks_error *error) {
    if (reader->ran_out)
        return CLI_CUT_OFF(error, "TIFF");
    return CLI_ERROR(error, VKS_BAD_FILE, "cannot decode the TIFF file: %s",
                     reader->complaint[0] ? reader->complaint : "it is damaged");
}

static vks_status read_picture(const tiff_reader *reader, TIFFRGBAImage *tiff, cli_image *image,
                               vks_error *error) {
    CLI_CHECK(cli_image_create(image, tiff->width, tiff->height, 4, error));
    /* libtiff can mirror a picture but not turn it, so it does neither. */
    tiff->req_orientation = tiff->orientation;
    uint32_t *words = (void *)image->pixels;
    if (!TIFFRGBAImageGet(tiff, words, tiff->width, tiff->height) || reader->ran_out)
        return fail(reader, error);
    if (tiff->photometric == PHOTOMETRIC_MINISBLACK || tiff->photometric == PHOTOMETRIC_MINISWHITE)
        cli_reduce_if_grey(image);
    if (image->channels > cli_colour_channels(image->width, image->height)) {
        cli_image packed;
        CLI_CHECK(cli_image_copy_as_rgb(image, &packed, error));
        cli_image_free(image);
        *image = packed;
    }
    return VKS_OK;
}

static vks_status read_as_opencv(tiff_reader *reader, TIFF *file, cli_image *image,
                                 vks_error *error) {
    TIFFRGBAImage tiff;
    if (!TIFFRGBAImageBegin(&tiff, file, /* stop at an error */ 1, reader->complaint))
        return fail(reader, error);
    const vks_status status = read_picture(reader, &tiff, image, error);
    TIFFRGBAImageEnd(&tiff);
    return status;
}

/* 16 bits are read twice, to keep OpenCV's rounding where they are not stretched. */
static vks_status read_deep(tiff_reader *reader, TIFF *file, const cli_tiff_layout *layout,
                            cli_decoding *decoding, cli_image *image, vks_error *error) {
    const int32_t channels =
        layout->samples == 1 ? 1 : cli_colour_channels(layout->width, layout->height);
    CLI_CHECK(layout->bits == 16
                  ? read_as_opencv(reader, file, image, error)
                  : cli_image_create(image, layout->width, layout->height, channels, error));
    if (image->channels != channels)
        return VKS_OK;
    uint16_t *samples = NULL;
    CLI_CHECK(cli_create_samples(image, &samples, error));
    const bool whole = cli_tiff_read_samples(file, layout, samples) && !reader->ran_out;
    if (whole && layout->bits < 16)
        cli_take_high_bytes(samples, image);
    const vks_status status =
        whole ? cli_mind_range(samples, image, decoding, error) : fail(reader, error);
    free(samples);
    return status;
}

static vks_status read_page(tiff_reader *reader, TIFF *file, cli_decoding *decoding,
                            cli_image *image, vks_error *error) {
    cli_tiff_layout layout;
    const bool deep = cli_tiff_is_deep(file, &layout);
    CLI_CHECK(cli_admit_image(decoding, layout.width, layout.height, error));
    CLI_CHECK(deep ? read_deep(reader, file, &layout, decoding, image, error)
                   : read_as_opencv(reader, file, image, error));
    uint16_t orientation = ORIENTATION_TOPLEFT;
    (void)TIFFGetFieldDefaulted(file, TIFFTAG_ORIENTATION, &orientation);
    return cli_turn_upright(image, orientation, error);
}

vks_status cli_decode_tiff(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                           cli_image *image, vks_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, redirect_messages);
    tiff_reader reader = {.bytes = bytes, .size = size};
    /* It is never written to, but libtiff wants a function for that. */
    TIFF *file = TIFFClientOpen("TIFF", "rm", &reader, read_bytes, read_bytes, seek, close_nothing,
                                get_size, NULL, NULL);
    if (!file)
        return fail(&reader, error);
    const vks_status status = read_page(&reader, file, decoding, image, error);
    TIFFClose(file);
    return status;
}
