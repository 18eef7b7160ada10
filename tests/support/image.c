#include "support/image.h"

#include "support/check.h"
#include "support/random.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

size_t image_bytes(const test_image *image) {
    return (size_t)image->width * (size_t)image->height * (size_t)image->channels;
}

test_image image_create(int32_t width, int32_t height, int32_t channels) {
    test_image image = {width, height, channels, NULL};
    image.pixels = allocate(image_bytes(&image), 1);
    return image;
}

test_image image_noise(int32_t width, int32_t height, int32_t channels, uint64_t seed) {
    const test_image image = image_create(width, height, channels);
    test_random random = {seed};
    random_fill(&random, image.pixels, image_bytes(&image));
    return image;
}

test_image image_load(const char *path) {
    int width, height, stored;
    if (!stbi_info(path, &width, &height, &stored))
        FAIL("cannot read %s: %s", path, stbi_failure_reason());
    const test_image image = image_create(width, height, stored < 3 ? 1 : 3);
    uint8_t *pixels = stbi_load(path, &width, &height, &stored, image.channels);
    if (!pixels)
        FAIL("cannot decode %s: %s", path, stbi_failure_reason());
    memcpy(image.pixels, pixels, image_bytes(&image));
    stbi_image_free(pixels);
    return image;
}

test_image image_crop(const test_image *image, vks_rect part) {
    const test_image crop = image_create(part.width, part.height, image->channels);
    for (int32_t y = 0; y < part.height; y++)
        for (int32_t x = 0; x < part.width; x++)
            memcpy(image_at(&crop, x, y),
                   image_at(image, (part.x + x) % image->width, (part.y + y) % image->height),
                   (size_t)image->channels);
    return crop;
}

test_image image_load_part(const char *path, vks_rect part) {
    test_image whole = image_load(path);
    const test_image crop = image_crop(&whole, part);
    image_free(&whole);
    return crop;
}

test_image image_mirror(const test_image *image) {
    const test_image mirrored = image_create(image->width, image->height, image->channels);
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            memcpy(image_at(&mirrored, image->width - 1 - x, y), image_at(image, x, y),
                   (size_t)image->channels);
    return mirrored;
}

test_image image_turn_clockwise(const test_image *image) {
    const test_image turned = image_create(image->height, image->width, image->channels);
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            memcpy(image_at(&turned, image->height - 1 - y, x), image_at(image, x, y),
                   (size_t)image->channels);
    return turned;
}

vks_frame image_frame(const test_image *image) {
    return (vks_frame){.width = image->width,
                       .height = image->height,
                       .format = image->channels == 1 ? VKS_FORMAT_GREY8 : VKS_FORMAT_RGB8};
}

void image_free(test_image *image) {
    free(image->pixels);
    image->pixels = NULL;
}
