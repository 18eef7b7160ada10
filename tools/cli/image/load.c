#include "base/file.h"
#include "image/decoders.h"
#include "paths.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = INT_MAX, SIGNATURE_BYTES = 18 };

typedef vks_status (*decoder)(const uint8_t *bytes, size_t size, cli_image *image,
                              vks_error *error);

static decoder find_decoder(const uint8_t *bytes, size_t size) {
    if (size >= 2 && memcmp(bytes, "\xFF\xD8", 2) == 0)
        return cli_decode_jpeg;
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        return cli_decode_png;
    /* Text may begin with "BM" too, but it lacks the zeros of the header's length. */
    if (size >= SIGNATURE_BYTES && memcmp(bytes, "BM", 2) == 0 && !bytes[16] && !bytes[17])
        return cli_decode_bmp;
    if (size >= 3 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' && isspace(bytes[2]))
        return cli_decode_pnm;
    return NULL;
}

vks_status cli_image_decode(const uint8_t *bytes, size_t size, cli_image *image, vks_error *error) {
    *image = (cli_image){0};
    if (size == 0)
        return VKS_FAIL(error, VKS_BAD_FILE, "the file is empty");
    if (size > MAX_FILE_BYTES)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "the file has more than %d bytes", MAX_FILE_BYTES);
    const decoder decode = find_decoder(bytes, size);
    if (!decode)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "not a JPEG, PNG, BMP or PNM picture");
    const vks_status status = decode(bytes, size, image, error);
    if (status != VKS_OK)
        cli_image_free(image);
    return status;
}

static cli_exit load_stream(FILE *stream, const char *name, cli_image *image) {
    vks_error error;
    /* One byte rules out most other files, which may be huge or endless. */
    const int first = ungetc(getc(stream), stream);
    if (first != EOF && (first == 0 || !strchr("\xFF\x89"
                                               "BP",
                                               first))) {
        (void)cli_image_decode(&(uint8_t){(uint8_t)first}, 1, image, &error);
        return cli_fail(name, &error);
    }
    char *bytes = NULL;
    size_t size = 0;
    if (vks_read_stream(stream, name, MAX_FILE_BYTES, &bytes, &size, &error) != VKS_OK)
        return cli_fail(NULL, &error);
    const vks_status status = cli_image_decode((const uint8_t *)bytes, size, image, &error);
    free(bytes);
    return status == VKS_OK ? CLI_OK : cli_fail(name, &error);
}

cli_exit cli_image_load(const char *path, cli_image *image) {
    *image = (cli_image){0};
    if (cli_is_standard_stream(path))
        return load_stream(stdin, cli_input_name(path), image);
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        cli_report("%s: cannot open the file: %s", path, strerror(errno));
        return CLI_BAD_INPUT;
    }
    const cli_exit status = load_stream(stream, path, image);
    (void)fclose(stream);
    return status;
}

bool cli_image_is_likely(const char *path) {
    /* With formats that cannot be read, so that they get a message. */
    static const char *const extensions[] = {".png", ".jpg",  ".jpeg", ".jpe", ".jfif", ".bmp",
                                             ".pbm", ".pgm",  ".ppm",  ".pnm", ".tif",  ".tiff",
                                             ".gif", ".webp", ".heic", ".avif"};
    for (size_t i = 0; i < VKS_COUNT(extensions); i++)
        if (cli_has_extension(path, extensions[i]))
            return true;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    uint8_t start[SIGNATURE_BYTES];
    const size_t size = fread(start, 1, sizeof start, stream);
    (void)fclose(stream);
    return find_decoder(start, size) != NULL;
}
