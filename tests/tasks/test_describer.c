/* A describer gives what one job for the whole frame would. The jobs are compared with OpenCV
 * elsewhere. */
#include "support/gpu.h"
#include "support/image.h"

#include <stdlib.h>
#include <vksight/describer.h>

typedef struct comparison {
    const float *expected;
    uint32_t bands, rows, length;
    bool cancel;
} comparison;

static bool compare_band(void *user, const vks_descriptor_band *band) {
    comparison *seen = user;
    assert_int_equal(band->first_row, seen->rows);
    const size_t row = (size_t)band->columns * band->length;
    if (band->row_count)
        assert_memory_equal(band->values, seen->expected + row * band->first_row,
                            row * band->row_count * sizeof(float));
    seen->rows += band->row_count;
    seen->length = band->length;
    seen->bands++;
    return !seen->cancel;
}

static vks_describer *create(const vks_hog_desc *desc) {
    vks_describer *describer = NULL;
    ASSERT_OK(vks_describer_create(gpu_runner(), desc, &describer, &test_error));
    return describer;
}

static vks_status run(vks_describer *describer, const test_image *image, comparison *seen) {
    const vks_frame frame = image_frame(image);
    return vks_describer_run(describer, &frame, image->pixels, compare_band, seen, &test_error);
}

static comparison compare_with_job(vks_describer *describer, vks_hog_desc desc, vks_size size,
                                   uint64_t seed) {
    test_image image = image_noise(size.width, size.height, 1, seed);
    desc.frame = image_frame(&image);
    vks_job *job = gpu_job(&desc.base);
    comparison seen = {.expected = gpu_run(job, image.pixels)};
    ASSERT_OK(run(describer, &image, &seen));
    vks_job_destroy(job);
    image_free(&image);
    return seen;
}

static void frames_of_any_size_come_in_bands(void **state) {
    (void)state;
    vks_hog_desc desc;
    vks_hog_describe_defaults(&desc, sizeof desc, NULL);
    vks_describer *describer = create(&desc);
    assert_int_equal(compare_with_job(describer, desc, (vks_size){80, 136}, 1).rows, 2);
    assert_int_equal(compare_with_job(describer, desc, (vks_size){80, 136}, 2).bands, 1);
    /* 73 x 61 windows of 15,120 bytes are just over 64 MiB. */
    const comparison large = compare_with_job(describer, desc, (vks_size){640, 608}, 3);
    assert_int_equal(large.rows, 61);
    assert_int_equal(large.bands, 2);

    test_image small = image_create(63, 200, 1);
    comparison none = {0};
    ASSERT_OK(run(describer, &small, &none));
    assert_int_equal(none.bands, 1);
    assert_int_equal(none.rows, 0);
    ASSERT_REFUSED(run(describer, &small, &(comparison){.cancel = true}), VKS_CANCELLED,
                   "cancelled");
    image_free(&small);
    vks_describer_destroy(describer);
}

static void locations_are_copied_and_checked(void **state) {
    (void)state;
    const vks_hog_location places[] = {{.x = 3, .y = 5}, {.x = 16, .y = 0, .mirror = true}};
    vks_hog_location passing[] = {places[0], places[1]};
    vks_hog_desc desc;
    vks_hog_describe_defaults(&desc, sizeof desc, NULL);
    desc.locations = passing;
    desc.location_count = 2;
    vks_describer *describer = create(&desc);
    memset(passing, 0, sizeof passing);
    desc.locations = places;
    assert_int_equal(compare_with_job(describer, desc, (vks_size){80, 136}, 1).rows, 2);

    test_image narrow = image_create(70, 136, 1);
    ASSERT_REFUSED(run(describer, &narrow, &(comparison){0}), VKS_INVALID_ARGUMENT, "location");
    image_free(&narrow);
    vks_describer_destroy(describer);

    vks_hog_detect_defaults(&desc, sizeof desc, NULL);
    ASSERT_REFUSED(vks_describer_create(gpu_runner(), &desc, &describer, &test_error),
                   VKS_INVALID_ARGUMENT, "vks_hog_describe_defaults");
}

static void a_location_can_give_its_score_instead(void **state) {
    (void)state;
    vks_hog_desc desc;
    vks_hog_locations_defaults(&desc, sizeof desc, NULL);
    vks_describer *describer = NULL;
    ASSERT_REFUSED(vks_describer_create(gpu_runner(), &desc, &describer, &test_error),
                   VKS_INVALID_ARGUMENT, "locations");
    desc.locations = (const vks_hog_location[]){{.x = 3, .y = 5}, {.x = 16}, {.y = 8}};
    desc.location_count = 3;
    describer = create(&desc);
    const comparison seen = compare_with_job(describer, desc, (vks_size){80, 136}, 1);
    assert_int_equal(seen.rows, 3);
    assert_int_equal(seen.length, 1);
    vks_describer_destroy(describer);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(frames_of_any_size_come_in_bands),
                                       GPU_TEST(locations_are_copied_and_checked),
                                       GPU_TEST(a_location_can_give_its_score_instead)};
    return RUN_GPU_TESTS(tests);
}
