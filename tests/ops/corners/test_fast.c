/* FAST against its definition. tests/opencv/test_features.py compares it with OpenCV. */
#include "support/gpu.h"
#include "support/image.h"

#include <vksight/corners.h>
#include <vksight/pixels.h>

/* The highest threshold at which a pixel is a corner, or -1. */
static int score(const test_image *image, int32_t x, int32_t y) {
    static const int across[16] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    if (x < 3 || y < 3 || x >= image->width - 3 || y >= image->height - 3)
        return -1;
    int best = 0;
    for (int arc = 0; arc < 32; arc++) {
        int least = 255;
        for (int i = arc; i < arc + 9 && least > best; i++) {
            const int difference = *image_at(image, x + across[i % 16], y + across[(i + 4) % 16]) -
                                   *image_at(image, x, y);
            const int contrast = arc < 16 ? difference : -difference;
            least = contrast < least ? contrast : least;
        }
        best = least > best ? least : best;
    }
    return best - 1;
}

static bool is_kept(const test_image *image, const vks_fast_desc *desc, int32_t x, int32_t y) {
    const int own = score(image, x, y);
    if (own < (int)desc->threshold)
        return false;
    for (int i = 0; desc->suppress && i < 9; i++)
        if (own == 0 || (i != 4 && score(image, x + i % 3 - 1, y + i / 3 - 1) >= own))
            return false;
    return true;
}

static uint32_t check_list(const vks_keypoint_list *list, const test_image *image,
                           const vks_fast_desc *desc) {
    uint32_t found = 0;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (!is_kept(image, desc, x, y) || found++ >= desc->max_keypoints)
                continue;
            const float response = desc->suppress ? (float)score(image, x, y) : 0;
            const vks_keypoint expected = {(float)x, (float)y, 7, -1, response, 0, {0}};
            assert_memory_equal(vks_keypoints(list) + found - 1, &expected, sizeof expected);
        }
    }
    assert_int_equal(list->found, found);
    assert_int_equal(list->truncated, found > desc->max_keypoints);
    assert_int_equal(list->count, list->truncated ? desc->max_keypoints : found);
    return found;
}

static vks_fast_desc describe(const test_image *image) {
    vks_fast_desc desc;
    vks_fast_defaults(&desc, sizeof desc);
    desc.input = (vks_image){image->width, image->height, VKS_TYPE_U8, 1, 0};
    return desc;
}

static uint32_t check(const test_image *image, const vks_fast_desc *desc) {
    vks_job *job = gpu_job(&desc->base);
    const uint32_t found = check_list(gpu_run(job, image->pixels), image, desc);
    vks_job_destroy(job);
    return found;
}

static void sizes_around_a_tile(void **state) {
    (void)state;
    const vks_size sizes[] = {{1, 1},    {6, 40},   {40, 6},   {7, 7},    {119, 13}, {120, 14},
                              {121, 15}, {124, 18}, {243, 31}, {2071, 9}, {9, 300}};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        test_image image = image_noise(sizes[i / 2].width, sizes[i / 2].height, 1, i);
        vks_fast_desc desc = describe(&image);
        desc.suppress = i % 2;
        check(&image, &desc);
        image_free(&image);
    }
}

static void thresholds_change_between_runs(void **state) {
    (void)state;
    test_image image = image_load_part(GREY_PHOTO, (vks_rect){0, 0, 131, 90});
    *image_at(&image, 20, 20) = 255;
    vks_fast_desc desc = describe(&image);
    vks_job *job = gpu_job(&desc.base);
    const uint32_t thresholds[] = {0, 255, 1, 40};
    for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
        desc.threshold = thresholds[i];
        ASSERT_OK(vks_fast_set_threshold(vks_job_get_plan(job, 0), 0, desc.threshold, &test_error));
        const uint32_t found = check_list(gpu_run(job, image.pixels), &image, &desc);
        assert_int_equal(found == 0, desc.threshold == 255);
    }
    vks_job_destroy(job);
    image_free(&image);
}

static void a_blank_image_has_none_and_one_dot_has_one(void **state) {
    (void)state;
    test_image image = image_create(50, 30, 1);
    vks_fast_desc desc = describe(&image);
    desc.threshold = 0;
    assert_int_equal(check(&image, &desc), 0);
    *image_at(&image, 46, 26) = 255;
    desc.threshold = 254;
    assert_int_equal(check(&image, &desc), 1);
    image_free(&image);
}

static void a_full_list_keeps_the_first(void **state) {
    (void)state;
    test_image image =
        gpu_long_sweeps() ? image_noise(2101, 200, 1, 1) : image_noise(150, 40, 1, 1);
    vks_fast_desc desc = describe(&image);
    const uint32_t found = check(&image, &desc), rooms[] = {1, found - 1, found};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        desc.max_keypoints = rooms[i];
        check(&image, &desc);
    }
    image_free(&image);
}

static void rows_may_have_gaps(void **state) {
    (void)state;
    test_image wide = image_noise(135, 33, 1, 2),
               image = image_crop(&wide, (vks_rect){0, 0, 126, 33});
    vks_fast_desc desc = describe(&image);
    desc.input.row_stride = 135;
    vks_job *job = gpu_job(&desc.base);
    assert_true(check_list(gpu_run(job, wide.pixels), &image, &desc) > 0);
    vks_job_destroy(job);
    image_free(&wide);
    image_free(&image);
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    const vks_fast_desc good = describe(&(test_image){.width = 20, .height = 20});
    vks_fast_desc desc = good;
    desc.input.channels = 3;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "input.channels is 3");
    desc = good;
    desc.threshold = 256;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "threshold is 256");
    desc = good;
    desc.max_keypoints = 0;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "max_keypoints is 0");
    desc.max_keypoints = UINT32_MAX;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_UNSUPPORTED, "the keypoints would take");

    vks_copy_desc copy;
    vks_copy_defaults(&copy, sizeof copy);
    copy.size = 4;
    vks_job *job = gpu_job(&copy.base);
    ASSERT_REFUSED(vks_fast_set_threshold(vks_job_get_plan(job, 0), 0, 1, &test_error),
                   VKS_INVALID_ARGUMENT, "it must be vksight FAST");
    vks_job_destroy(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(sizes_around_a_tile),
                                       GPU_TEST(thresholds_change_between_runs),
                                       GPU_TEST(a_blank_image_has_none_and_one_dot_has_one),
                                       GPU_TEST(a_full_list_keeps_the_first),
                                       GPU_TEST(rows_may_have_gaps),
                                       GPU_TEST(bad_requests_are_refused)};
    return RUN_GPU_TESTS(tests);
}
