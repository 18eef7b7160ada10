/* Bad picture files. test_pixels.py compares good ones with OpenCV. */
#include "io/image/decoders.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct file {
    uint8_t *bytes;
    size_t size;
} file;

static const char *const extensions[] = {"png", "jpg", "bmp", "ppm"};

static file make_file(const char *extension) {
    cli_image image;
    ASSERT_OK(cli_image_create(&image, 19, 11, 3, &test_error));
    for (size_t i = 0; i < cli_image_bytes(&image); i++)
        image.pixels[i] = (uint8_t)(i * i % 251);
    char folder[] = "/tmp/vksight-test-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/picture.%s", folder, extension);
    assert_int_equal(cli_image_save(&image, path), CLI_OK);
    cli_image_free(&image);
    file made;
    made.bytes = read_whole_file(path, &made.size);
    assert_int_equal(remove(path), 0);
    assert_int_equal(rmdir(folder), 0);
    return made;
}

/* From a copy of the exact size, so that AddressSanitizer sees any read past the end. */
static vks_status decode(const void *bytes, size_t size) {
    uint8_t *copy = duplicate(bytes, size);
    cli_image image;
    const vks_status status = cli_image_decode(copy, size, &image, &test_error);
    assert_int_equal(image.pixels != NULL, status == VKS_OK);
    cli_image_free(&image);
    free(copy);
    return status;
}

static void every_cut_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const file whole = make_file(extensions[i]);
        ASSERT_OK(decode(whole.bytes, whole.size));
        const size_t end_marker = strcmp(extensions[i], "jpg") == 0 ? 2 : 0;
        for (size_t size = 1; size < whole.size - end_marker; size++)
            if (decode(whole.bytes, size) == VKS_OK ||
                (size >= 18 && !strstr(test_error.message, "cut off")))
                FAIL("%zu bytes of a .%s file: %s", size, extensions[i], test_error.message);
        free(whole.bytes);
    }
}

static void damage_gives_a_picture_or_a_message(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const file damaged = make_file(extensions[i]);
        for (size_t at = 0; at < damaged.size; at++)
            for (int bit = 0; bit < 8; bit += 7) {
                damaged.bytes[at] ^= (uint8_t)(1 << bit);
                test_error.message[0] = '\0';
                assert_true(decode(damaged.bytes, damaged.size) == VKS_OK || *test_error.message);
                damaged.bytes[at] ^= (uint8_t)(1 << bit);
            }
        free(damaged.bytes);
    }
}

static void png_checksums_count(void **state) {
    (void)state;
    const file png = make_file("png");
    png.bytes[png.size / 2] ^= 1;
    ASSERT_REFUSED(decode(png.bytes, png.size), VKS_BAD_FILE, "checksum");
    free(png.bytes);
}

static void expect_too_wide(const char *extension, size_t high_byte_of_width) {
    const file wide = make_file(extension);
    wide.bytes[high_byte_of_width] = 0x40;
    ASSERT_REFUSED(decode(wide.bytes, wide.size), VKS_UNSUPPORTED, "16403 x 11");
    free(wide.bytes);
}

static void sizes_are_refused_from_the_header(void **state) {
    (void)state;
    expect_too_wide("png", 18);
    expect_too_wide("bmp", 19);
    expect_too_wide("jpg", 161);
    static const char *const headers[] = {"P5 16385 1 255\n", "P6 1 9999999999 255\n", "P4 0 1\n"};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        ASSERT_REFUSED(decode(headers[i], strlen(headers[i])), VKS_UNSUPPORTED, "1 to 16384");
}

static void other_files_are_named_for_what_they_are(void **state) {
    (void)state;
    cli_image image;
    ASSERT_REFUSED(cli_image_decode(NULL, 0, &image, &test_error), VKS_BAD_FILE, "empty");
    ASSERT_REFUSED(decode("BMW and other cars, in a list", 29), VKS_UNSUPPORTED, "not a JPEG");
    ASSERT_REFUSED(decode("P2 1 1 0\n0\n", 11), VKS_INVALID_ARGUMENT, "largest value is 0");
    ASSERT_REFUSED(decode("P2 1 1 9\nx\n", 11), VKS_BAD_FILE, "where a number");
}

static void colour_fits_one_binding(void **state) {
    (void)state;
    assert_int_equal(cli_colour_channels(8192, 4096), 4);
    assert_int_equal(cli_colour_channels(8192, 4097), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_cut_is_refused),
                                       cmocka_unit_test(damage_gives_a_picture_or_a_message),
                                       cmocka_unit_test(png_checksums_count),
                                       cmocka_unit_test(sizes_are_refused_from_the_header),
                                       cmocka_unit_test(other_files_are_named_for_what_they_are),
                                       cmocka_unit_test(colour_fits_one_binding)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
