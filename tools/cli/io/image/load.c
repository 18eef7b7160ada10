#include "io/image/decoders.h"
#include "io/paths.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = INT_MAX };

typedef vks_status (*decoder)(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                              cli_image *image, vks_error *error);

static decoder find_decoder(const uint8_t *bytes, size_t size) {
    if (size >= 2 && memcmp(bytes, "\xFF\xD8", 2) == 0)
        return cli_decode_jpeg;
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        return cli_decode_png;
    /* Text may begin with "BM" too, but it lacks the zeros of the header's length. */
    if (size >= CLI_HEAD_BYTES && memcmp(bytes, "BM", 2) == 0 && !bytes[16] && !bytes[17])
        return cli_decode_bmp;
    if (size >= 3 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' && isspace(bytes[2]))
        return cli_decode_pnm;
    if (size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBP", 4) == 0)
        return cli_decode_webp;
    static const char tiff_starts[][5] = {"II*\0", "MM\0*", "II+\0", "MM\0+"};
    for (size_t i = 0; size >= 4 && i < CLI_COUNT(tiff_starts); i++)
        if (memcmp(bytes, tiff_starts[i], 4) == 0)
            return cli_decode_tiff;
    return NULL;
}

vks_status cli_image_decode_with(const uint8_t *bytes, size_t size, cli_decoding *decoding,
                                 cli_image *image, vks_error *error) {
    *image = (cli_image){0};
    if (size == 0)
        return CLI_ERROR(error, VKS_BAD_FILE, "the file is empty");
    if (size > MAX_FILE_BYTES)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "the file has more than %d bytes", MAX_FILE_BYTES);
    const decoder decode = find_decoder(bytes, size);
    if (!decode)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "not a " CLI_IMAGE_FORMATS " picture");
    const vks_status status = decode(bytes, size, decoding, image, error);
    if (status != VKS_OK)
        cli_image_free(image);
    return status;
}

vks_status cli_image_decode(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error) {
    return cli_image_decode_with(bytes, size, &(cli_decoding){0}, image, error);
}

static cli_exit decode_and_report(const char *name, const uint8_t *bytes, size_t size,
                                  cli_decoding *decoding, cli_image *image) {
    vks_error error;
    if (cli_image_decode_with(bytes, size, decoding, image, &error) != VKS_OK)
        return cli_fail(name, &error);
    if (decoding->warning[0])
        cli_report("%s: warning: %s", name, decoding->warning);
    return CLI_OK;
}

bool cli_image_is_known(const cli_source *source) {
    return find_decoder(source->head, source->head_size) != NULL;
}

cli_exit cli_image_read(const cli_source *source, cli_decoding *decoding, cli_image *image) {
    *image = (cli_image){0};
    char *bytes = NULL;
    size_t size = source->head_size;
    /* Other files may be huge or endless, and their head is enough for the message. */
    if (cli_image_is_known(source)) {
        if (decoding->item && source->size <= MAX_FILE_BYTES)
            cli_pool_claim(decoding->item, (size_t)source->size);
        CLI_TRY(cli_source_read(source, MAX_FILE_BYTES, &bytes, &size));
    }
    const cli_exit status =
        decode_and_report(cli_input_name(source->path),
                          bytes ? (const uint8_t *)bytes : source->head, size, decoding, image);
    free(bytes);
    return status;
}

cli_exit cli_image_load_with(const char *path, cli_decoding *decoding, cli_image *image) {
    *image = (cli_image){0};
    cli_source source;
    vks_error error;
    if (cli_source_open(&source, path, &error) != VKS_OK)
        return cli_fail(cli_input_name(path), &error);
    const cli_exit status = cli_image_read(&source, decoding, image);
    cli_source_close(&source);
    return status;
}

cli_exit cli_image_load(const char *path, cli_image *image) {
    return cli_image_load_with(path, &(cli_decoding){0}, image);
}

bool cli_image_has_extension(const char *path) {
    /* With formats that cannot be read, so that they get a message. */
    static const char *const extensions[] = {".png", ".jpg",  ".jpeg", ".jpe", ".jfif", ".bmp",
                                             ".pbm", ".pgm",  ".ppm",  ".pnm", ".tif",  ".tiff",
                                             ".gif", ".webp", ".heic", ".avif"};
    for (size_t i = 0; i < CLI_COUNT(extensions); i++)
        if (cli_has_extension(path, extensions[i]))
            return true;
    return false;
}

bool cli_image_is_likely(const char *path) {
    if (cli_image_has_extension(path))
        return true;
    cli_source source;
    const bool known =
        cli_source_open(&source, path, NULL) == VKS_OK && cli_image_is_known(&source);
    cli_source_close(&source);
    return known;
}
