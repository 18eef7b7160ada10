#include "io/image/decoders.h"

#include <stdlib.h>
#include <string.h>

enum { PORTABLE_BINDING_BYTES = 128 << 20 };

vks_status cli_check_image_size(int64_t width, int64_t height, vks_error *error) {
    if (width < 1 || height < 1 || width > VKS_FRAME_MAX_SIDE || height > VKS_FRAME_MAX_SIDE)
        return CLI_ERROR(error, VKS_UNSUPPORTED,
                         "the picture is %lld x %lld; each side must be from 1 to %d",
                         (long long)width, (long long)height, VKS_FRAME_MAX_SIDE);
    return VKS_OK;
}

vks_status cli_admit_image(cli_decoding *decoding, int64_t width, int64_t height,
                           vks_error *error) {
    CLI_CHECK(cli_check_image_size(width, height, error));
    if (decoding->item)
        cli_pool_claim(decoding->item, (size_t)(width * height * 4));
    return VKS_OK;
}

int32_t cli_colour_channels(int64_t width, int64_t height) {
    return width * height > PORTABLE_BINDING_BYTES / 4 ? 3 : 4;
}

uint32_t cli_little_endian(const uint8_t *at, int size) {
    uint32_t value = 0;
    while (size--)
        value = value << 8 | at[size];
    return value;
}

void cli_reduce_if_grey(cli_image *image) {
    const size_t step = (size_t)image->channels, count = cli_image_bytes(image) / step;
    uint8_t *pixels = image->pixels;
    for (const uint8_t *at = pixels; at < pixels + count * step; at += step)
        if (at[0] != at[1] || at[0] != at[2])
            return;
    for (size_t i = 0; i < count; i++)
        pixels[i] = pixels[i * step];
    image->channels = 1;
}

vks_status cli_image_create(cli_image *image, int64_t width, int64_t height, int32_t channels,
                            vks_error *error) {
    *image = (cli_image){0};
    CLI_CHECK(cli_check_image_size(width, height, error));
    uint8_t *pixels = calloc((size_t)(width * height), (size_t)channels);
    if (!pixels)
        return CLI_ERROR(error, VKS_OUT_OF_MEMORY, "out of memory for a picture of %lld x %lld",
                         (long long)width, (long long)height);
    *image = (cli_image){(int32_t)width, (int32_t)height, channels, pixels, .lent = false};
    return VKS_OK;
}

vks_status cli_image_copy_as_rgb(const cli_image *image, cli_image *copy, vks_error *error) {
    CLI_CHECK(cli_image_create(copy, image->width, image->height, 3, error));
    const uint8_t *from = image->pixels;
    for (size_t at = 0; at < cli_image_bytes(copy); at += 3, from += image->channels)
        if (image->channels == 1)
            memset(copy->pixels + at, *from, 3);
        else
            memcpy(copy->pixels + at, from, 3);
    return VKS_OK;
}

void cli_image_free(cli_image *image) {
    if (!image->lent)
        free(image->pixels);
    *image = (cli_image){0};
}

vks_frame cli_image_frame(const cli_image *image) {
    const vks_format colour = image->channels == 3 ? VKS_FORMAT_RGB8 : VKS_FORMAT_RGBA8;
    return (vks_frame){.width = image->width,
                       .height = image->height,
                       .format = image->channels == 1 ? VKS_FORMAT_GREY8 : colour};
}
