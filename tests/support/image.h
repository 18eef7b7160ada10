/* Pictures for tests. Every function that returns one allocates it. */
#ifndef TESTS_SUPPORT_IMAGE_H
#define TESTS_SUPPORT_IMAGE_H

#include <vksight/frame.h>

/* Two small photographs of odd sizes. The grey one shows a person. */
#define GREY_PHOTO "tests/data/hog/grey.png"
#define COLOUR_PHOTO "tests/data/hog/colour.png"

/* Grey, or R, G, B, with no gap between rows. */
typedef struct test_image {
    int32_t width, height, channels;
    uint8_t *pixels;
} test_image;

static inline uint8_t *image_at(const test_image *image, int32_t x, int32_t y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * (size_t)image->channels;
}

/* All black. */
test_image image_create(int32_t width, int32_t height, int32_t channels);
test_image image_noise(int32_t width, int32_t height, int32_t channels, uint64_t seed);
test_image image_load(const char *path);

/* Past its edges the picture repeats, so this also makes large pictures from small ones. */
test_image image_crop(const test_image *image, vks_rect part);
test_image image_load_part(const char *path, vks_rect part);

test_image image_mirror(const test_image *image);
test_image image_turn_clockwise(const test_image *image);

size_t image_bytes(const test_image *image);
vks_frame image_frame(const test_image *image);

void image_free(test_image *image);

#endif
