/* Splits the bytes into pictures as a pipe's are, and decodes the kinds whose samples we read. */
#include "io/image/stream.h"

#include "io/image/image.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    cli_source source;
    if (size == 0 || cli_source_open_bare(&source, "/dev/null", NULL) != VKS_OK)
        return 0;
    source.ahead = malloc(size);
    if (!source.ahead)
        abort();
    memcpy(source.ahead, bytes, source.ahead_size = source.ahead_room = size);
    (void)cli_pictures_follow(&source, CLI_FOR_EVER);
    cli_picture_stream stream = {0};
    vks_error ending = {0};
    size_t length = 0, total = 0;
    for (uint8_t *file; (file = cli_next_picture(&stream, &source, &length, &ending)); free(file)) {
        if ((total += length) > size)
            abort();
        cli_image image = {0};
        if (file[0] == 'P' || file[0] == 'I' || file[0] == 'M')
            (void)cli_image_decode(file, length, &image, NULL);
        cli_image_free(&image);
    }
    cli_source_close(&source);
    return 0;
}
