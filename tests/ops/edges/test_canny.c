#include "ops/edges/reference.h"
#include "support/gpu.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vksight/edges.h>
#include <vksight/lines.h>

static vks_canny_desc describe(const test_image *grey, uint32_t gap) {
    vks_canny_desc desc;
    vks_canny_defaults(&desc, sizeof desc);
    desc.input =
        (vks_image){grey->width, grey->height, VKS_TYPE_U8, 1, (uint32_t)grey->width + gap};
    return desc;
}

/* Returns the number of edge pixels. */
static size_t compare(vks_job *job, const vks_canny_desc *desc, const test_image *grey) {
    uint8_t *input = spread_rows(grey, desc->input.row_stride);
    const uint8_t *output = gpu_run(job, input);
    const size_t stride = vks_job_get_output_port(job, 0)->image.row_stride;
    test_image expected = ref_canny(grey, desc->low, desc->high, desc->l2_gradient);
    size_t count = 0;
    for (int32_t y = 0; y < grey->height; y++) {
        for (int32_t x = 0; x < grey->width; x++) {
            const uint8_t actual = output[(size_t)y * stride + (size_t)x];
            if (actual != *image_at(&expected, x, y))
                FAIL("%dx%d from %g to %g: (%d, %d) is %d", grey->width, grey->height, desc->low,
                     desc->high, x, y, actual);
            count += actual != 0;
        }
    }
    image_free(&expected);
    free(input);
    return count;
}

static size_t compare_with(vks_job *job, vks_canny_desc desc, const test_image *grey, double low,
                           double high) {
    desc.low = low;
    desc.high = high;
    ASSERT_OK(vks_canny_set_thresholds(vks_job_get_plan(job, 0), 0, low, high, &test_error));
    return compare(job, &desc, grey);
}

static void photograph_at_changing_thresholds(void **state) {
    (void)state;
    test_image photo = image_load(GREY_PHOTO);
    for (int l2_gradient = 0; l2_gradient < 2; l2_gradient++) {
        vks_canny_desc desc = describe(&photo, 0);
        desc.l2_gradient = l2_gradient;
        vks_job *job = gpu_job(&desc.base);
        const size_t count = compare(job, &desc, &photo);
        assert_true(count > 0);
        assert_int_equal(compare_with(job, desc, &photo, 150, 50), count);
        assert_true(compare_with(job, desc, &photo, 19.9, 80.5) > count);
        assert_true(compare_with(job, desc, &photo, -5, -1) > count);
        assert_int_equal(compare_with(job, desc, &photo, 0, INFINITY), 0);
        vks_job_destroy(job);
    }
    image_free(&photo);
}

/* Noise of few levels is full of ties, and a high threshold leaves most of it to hysteresis. */
static void seeded_sizes(void **state) {
    (void)state;
    test_random random = {1};
    for (int32_t round = 0; round < (gpu_long_sweeps() ? 500 : 80); round++) {
        const int32_t width = round < 36 ? 1 + round % 9 : random_between(&random, 1, 200);
        const int32_t height = round < 36 ? 1 + round / 9 : random_between(&random, 1, 110);
        test_image grey = image_noise(width, height, 1, (uint64_t)round);
        for (size_t i = 0; round % 3 == 0 && i < image_bytes(&grey); i++)
            grey.pixels[i] = (uint8_t)(grey.pixels[i] % 3 * 127);
        vks_canny_desc desc = describe(&grey, random_bits(&random) % 4);
        desc.l2_gradient = round % 2;
        desc.low = random_between(&random, 0, 300);
        desc.high = round < 36 ? 300 : random_between(&random, 600, 1100);
        vks_job *job = gpu_job(&desc.base);
        compare(job, &desc, &grey);
        vks_job_destroy(job);
        image_free(&grey);
    }
}

enum { BAND = 3, GROUND = 100, FAINT = 120, BRIGHT = 160 };

static void fill(const test_image *grey, vks_rect part, uint8_t value) {
    for (int32_t y = 0; y < part.height; y++)
        memset(image_at(grey, part.x, part.y + y), value, (size_t)part.width);
}

/* A faint band that winds to the centre. Returns the square at its inner end. */
static vks_rect draw_spiral(const test_image *grey) {
    fill(grey, (vks_rect){0, 0, grey->width, grey->height}, GROUND);
    vks_rect end = {BAND, BAND, BAND, BAND};
    for (vks_rect ring = {BAND, BAND, grey->width - 2 * BAND, grey->height - 2 * BAND};
         ring.width >= 4 * BAND && ring.height >= 4 * BAND;
         ring = (vks_rect){ring.x + 2 * BAND, ring.y + 2 * BAND, ring.width - 4 * BAND,
                           ring.height - 4 * BAND}) {
        fill(grey, (vks_rect){end.x, ring.y, ring.x + ring.width - end.x, BAND}, FAINT);
        fill(grey, (vks_rect){ring.x + ring.width - BAND, ring.y, BAND, ring.height}, FAINT);
        fill(grey, (vks_rect){ring.x, ring.y + ring.height - BAND, ring.width, BAND}, FAINT);
        end = (vks_rect){ring.x, ring.y + 2 * BAND, BAND, BAND};
        fill(grey, (vks_rect){end.x, end.y, BAND, ring.height - 2 * BAND}, FAINT);
    }
    return end;
}

/* One bright square must light the whole outline, which covers a third of the image. */
static void spiral_that_fills_the_image(void **state) {
    (void)state;
    test_image grey = gpu_long_sweeps() ? image_create(3840, 2160, 1) : image_create(640, 480, 1);
    const vks_canny_desc desc = describe(&grey, 1);
    vks_job *job = gpu_job(&desc.base);
    const vks_rect ends[] = {draw_spiral(&grey), {BAND, BAND, BAND, BAND}};
    assert_int_equal(compare(job, &desc, &grey), 0);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        fill(&grey, ends[i], BRIGHT);
        assert_true(compare(job, &desc, &grey) > image_bytes(&grey) * 32 / 100);
        fill(&grey, ends[i], FAINT);
    }
    vks_job_destroy(job);
    image_free(&grey);
}

/* Noise at these thresholds is a web of weak edges, so that many lanes race to join it. */
static void racing_joins_give_one_answer(void **state) {
    (void)state;
    test_image grey =
        gpu_long_sweeps() ? image_noise(1920, 1080, 1, 2) : image_noise(320, 240, 1, 2);
    vks_canny_desc desc = describe(&grey, 0);
    desc.low = 0;
    desc.high = 1200;
    vks_job *job = gpu_job(&desc.base);
    assert_true(compare(job, &desc, &grey) > image_bytes(&grey) / 100);
    void *first = duplicate(vks_job_get_output(job, 0, 0), image_bytes(&grey));
    for (int run = 0; run < (gpu_long_sweeps() ? 300 : 3); run++)
        assert_int_equal(memcmp(gpu_run(job, grey.pixels), first, image_bytes(&grey)), 0);
    free(first);
    vks_job_destroy(job);
    image_free(&grey);
}

static void refusals(void **state) {
    (void)state;
    const vks_canny_desc good = describe(&(test_image){8, 8, 1, NULL}, 0);
    vks_canny_desc bad[] = {good, good, good, good, good};
    bad[0].input.type = VKS_TYPE_F32;
    bad[1].input.channels = 3;
    bad[2].input.row_stride = 7;
    bad[3].high = NAN;
    bad[4].input = (vks_image){VKS_IMAGE_MAX_SIDE, VKS_IMAGE_MAX_SIDE, VKS_TYPE_U8, 1, 0};
    ASSERT_REFUSED(gpu_query(&bad[0].base), VKS_INVALID_ARGUMENT, "input.type");
    ASSERT_REFUSED(gpu_query(&bad[1].base), VKS_INVALID_ARGUMENT, "input.channels is 3");
    ASSERT_REFUSED(gpu_query(&bad[2].base), VKS_INVALID_ARGUMENT, "input.row_stride is 7");
    ASSERT_REFUSED(gpu_query(&bad[3].base), VKS_INVALID_ARGUMENT, "high is NaN");
    ASSERT_REFUSED(gpu_query(&bad[4].base), VKS_UNSUPPORTED, "at most 536870912 pixels");

    vks_job *job = gpu_job(&good.base);
    vks_plan *plan = vks_job_get_plan(job, 0);
    ASSERT_REFUSED(vks_canny_set_thresholds(plan, 0, NAN, 1, &test_error), VKS_INVALID_ARGUMENT,
                   "low is NaN");
    ASSERT_REFUSED(vks_canny_set_thresholds(plan, 1, 1, 2, &test_error), VKS_INVALID_ARGUMENT,
                   "slot is 1");
    ASSERT_REFUSED(vks_hough_set_threshold(plan, 0, 1, &test_error), VKS_INVALID_ARGUMENT,
                   "the plan is vksight Canny");
    vks_job_destroy(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(photograph_at_changing_thresholds),
                                       GPU_TEST(seeded_sizes),
                                       GPU_TEST(spiral_that_fills_the_image),
                                       GPU_TEST(racing_joins_give_one_answer), GPU_TEST(refusals)};
    return RUN_GPU_TESTS(tests);
}
