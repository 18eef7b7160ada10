/* A camera's planes, each in a block that ends with its last sample. */
#include "support/check.h"

#include <stdlib.h>
#include <vksight/planes.h>

enum { GAP = 255 };

static uint8_t sample(size_t plane, size_t x, size_t y) {
    return (uint8_t)((plane * 83 + x * 3 + y * 29) % GAP);
}

static vks_plane make_plane(size_t index, size_t width, size_t height, size_t step, size_t gap,
                            void **block) {
    const size_t stride = width * step + gap, size = (height - 1) * stride + (width - 1) * step + 1;
    uint8_t *data = allocate(size, 1);
    *block = data;
    memset(data, GAP, size);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            data[y * stride + x * step] = sample(index, x, y);
    return (vks_plane){data, size, (uint32_t)stride, (uint32_t)step};
}

static void check_packing(size_t width, size_t height, vks_format format, const size_t steps[2]) {
    const size_t columns = (width + 1) / 2, rows = (height + 1) / 2;
    void *blocks[3];
    const vks_plane planes[] = {make_plane(0, width, height, 1, 5, &blocks[0]),
                                make_plane(1, columns, rows, steps[0], 3, &blocks[1]),
                                make_plane(2, columns, rows, steps[1], 0, &blocks[2])};
    const vks_frame frame = vks_pixel_frame((int32_t)width, (int32_t)height, format);
    size_t size = 0;
    ASSERT_OK(vks_planes_check(&frame, planes, 3, &size, &test_error));
    assert_int_equal(size, width * height + 2 * columns * rows);
    uint8_t *packed = allocate(size, 1);
    ASSERT_OK(vks_planes_pack(&frame, planes, 3, packed, &test_error));
    for (size_t i = 0; i < width * height; i++)
        assert_int_equal(packed[i], sample(0, i % width, i / width));
    const size_t cb_at = format == VKS_FORMAT_NV21;
    for (size_t i = 0; i < columns * rows; i++) {
        const uint8_t *pair = packed + width * height + 2 * i;
        assert_int_equal(pair[cb_at], sample(1, i % columns, i / columns));
        assert_int_equal(pair[1 - cb_at], sample(2, i % columns, i / columns));
    }
    free(packed);
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        free(blocks[i]);
}

static void any_strides_give_the_same_frame(void **state) {
    (void)state;
    static const size_t steps[][2] = {{1, 1}, {2, 2}, {1, 2}, {4, 4}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        check_packing(128, 4, VKS_FORMAT_NV12, steps[i]);
        check_packing(71, 5, VKS_FORMAT_NV21, steps[i]);
        check_packing(1, 1, VKS_FORMAT_NV12, steps[i]);
    }
}

static void one_plane_takes_the_frames_own_stride(void **state) {
    (void)state;
    const vks_plane plane = {"RGBA--rgba", 10, 6, 4};
    vks_frame frame = vks_pixel_frame(1, 2, VKS_FORMAT_RGBA8);
    frame.row_stride = 5;
    char packed[] = "..........";
    ASSERT_OK(vks_planes_pack(&frame, &plane, 1, packed, &test_error));
    assert_string_equal(packed, "RGBA.rgba.");
}

#define ASSERT_BAD(words, change)                                                                  \
    do {                                                                                           \
        vks_frame frame = vks_pixel_frame(4, 4, VKS_FORMAT_NV12);                                  \
        vks_plane planes[] = {{source, 16, 4, 1}, {source, 7, 4, 2}, {source + 1, 7, 4, 2}};       \
        uint32_t count = 3;                                                                        \
        change;                                                                                    \
        ASSERT_REFUSED(vks_planes_pack(&frame, planes, count, packed, &test_error),                \
                       VKS_INVALID_ARGUMENT, words);                                               \
    } while (0)

static void mistakes_are_refused_and_write_nothing(void **state) {
    (void)state;
    const char source[] = "sixteen samples.";
    char packed[24] = {0};
    ASSERT_BAD("the Y plane is too short: it has 15 bytes", planes[0].size--);
    ASSERT_BAD("the U (Cb) plane is too short", planes[1].size--);
    ASSERT_BAD("and a pixel stride of 2 need 7", planes[2].size--);
    ASSERT_BAD("need 12884901889", planes[0].row_stride = UINT32_MAX);
    ASSERT_BAD("the Y plane's row stride is 3", planes[0].row_stride = 3);
    ASSERT_BAD("a row of 2 needs 4294967296 bytes", planes[1].pixel_stride = UINT32_MAX);
    ASSERT_BAD("the Y plane's pixel stride is 2; it must be 1", planes[0].pixel_stride = 2);
    ASSERT_BAD("the V (Cr) plane's pixel stride is 0", planes[2].pixel_stride = 0);
    ASSERT_BAD("the V (Cr) plane's data is NULL", planes[2].data = NULL);
    ASSERT_BAD("count is 2; this format has 3", count = 2);
    ASSERT_BAD("the frame is 0 x 4", frame.width = 0);
    ASSERT_BAD("has no planes", frame.format = VKS_FORMAT_IMAGE_VIEW);
    assert_memory_equal(packed, (char[sizeof packed]){0}, sizeof packed);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_strides_give_the_same_frame),
                                       cmocka_unit_test(one_plane_takes_the_frames_own_stride),
                                       cmocka_unit_test(mistakes_are_refused_and_write_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
