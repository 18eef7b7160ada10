/* What ORB promises besides OpenCV's numbers, which tests/opencv/test_features.py compares. */
#include "support/gpu.h"
#include "support/image.h"

#include <math.h>
#include <string.h>
#include <vksight/match.h>
#include <vksight/orb.h>

static vks_orb_desc describe(int32_t width, int32_t height, uint32_t max_keypoints) {
    vks_orb_desc desc;
    vks_orb_defaults(&desc, sizeof desc);
    desc.input = (vks_image){width, height, VKS_TYPE_U8, 1, 0};
    desc.max_keypoints = max_keypoints;
    return desc;
}

static const vks_keypoint_list *run(vks_job *job, const test_image *image) {
    const vks_keypoint_list *list = gpu_run(job, image->pixels);
    const vks_descriptor_list *descriptors = vks_job_get_output(job, 0, 1);
    assert_int_equal(descriptors->count, list->count);
    assert_int_equal(list->truncated, 0);
    return list;
}

static void blank_and_small_images_give_empty_lists(void **state) {
    (void)state;
    test_image images[] = {image_create(130, 100, 1), image_noise(1, 1, 1, 1),
                           image_noise(62, 200, 1, 1), image_noise(200, 62, 1, 1)};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        const vks_orb_desc desc = describe(images[i].width, images[i].height, 20);
        vks_job *job = gpu_job(&desc.base);
        const vks_keypoint_list *list = run(job, &images[i]);
        assert_int_equal(list->count, 0);
        assert_int_equal(list->found, 0);
        vks_job_destroy(job);
        image_free(&images[i]);
    }
}

/* Every dot is a corner with one and the same response. */
static void ties_go_to_the_first_position(void **state) {
    (void)state;
    enum { PITCH = 4, FIRST = 32, KEPT = 70 };
    const int32_t across = gpu_long_sweeps() ? 1000 : 40, side = 2 * FIRST + PITCH * (across - 1);
    test_image image = image_create(side, side, 1);
    for (int32_t y = 0; y < side; y += PITCH)
        for (int32_t x = 0; x < side; x += PITCH)
            *image_at(&image, x, y) = 200;
    vks_orb_desc desc = describe(side, side, KEPT);
    desc.max_levels = 1;
    vks_job *job = gpu_job(&desc.base);
    const vks_keypoint_list *list = run(job, &image);
    assert_int_equal(list->found, across * across);
    assert_int_equal(list->count, KEPT);
    for (int32_t i = 0; i < KEPT; i++) {
        assert_int_equal(vks_keypoints(list)[i].x, FIRST + PITCH * (i % across));
        assert_int_equal(vks_keypoints(list)[i].y, FIRST + PITCH * (i / across));
    }
    vks_job_destroy(job);
    image_free(&image);
}

/* Corners are listed in a different order each time on a real GPU. */
static void runs_repeat_whatever_the_stride_or_the_run_before(void **state) {
    (void)state;
    const bool large = gpu_long_sweeps();
    const int32_t width = large ? 1921 : 150, height = large ? 1080 : 110;
    test_image wide = image_noise(width + 5, height, 1, 3);
    test_image image = image_crop(&wide, (vks_rect){0, 0, width, height});
    vks_orb_desc desc = describe(width, height, large ? 20000 : 60);
    vks_job *tight = gpu_job(&desc.base);
    desc.input.row_stride = (uint32_t)wide.width;
    vks_job *gapped = gpu_job(&desc.base);
    const vks_keypoint_list *first = run(tight, &image);
    const vks_keypoint *points = vks_keypoints(first);
    assert_true(first->count > desc.max_keypoints / 2);
    for (uint32_t i = 1; i < first->count; i++)
        assert_true(points[i - 1].level < points[i].level ||
                    (points[i - 1].level == points[i].level &&
                     points[i - 1].response >= points[i].response));

    vks_plan *plan = vks_job_get_plan(gapped, 0);
    for (int turn = 0; turn < (large ? 10 : 1); turn++) {
        ASSERT_OK(vks_orb_set_threshold(plan, 0, 255, &test_error));
        assert_int_equal(run(gapped, &wide)->found, 0);
        ASSERT_OK(vks_orb_set_threshold(plan, 0, desc.threshold, &test_error));
        assert_memory_equal(run(gapped, &wide), first,
                            sizeof *first + first->count * sizeof *points);
        assert_memory_equal(vks_job_get_output(gapped, 0, 1), vks_job_get_output(tight, 0, 1),
                            sizeof(vks_descriptor_list) +
                                (size_t)first->count * VKS_ORB_DESCRIPTOR_SIZE);
    }
    vks_job_destroy(tight);
    vks_job_destroy(gapped);
    image_free(&wide);
    image_free(&image);
}

/* A quarter turn moves whole pixels, so each keypoint of level 0 has an exact twin. */
static void descriptors_feed_the_matcher_and_survive_a_turn(void **state) {
    (void)state;
    enum { ROOM = 200 };
    test_image image = image_load(GREY_PHOTO), turned = image_turn_clockwise(&image);
    vks_orb_desc before = describe(image.width, image.height, ROOM);
    vks_orb_desc after = describe(turned.width, turned.height, ROOM);
    before.max_levels = after.max_levels = 1;
    vks_match_desc match;
    vks_match_defaults(&match, sizeof match);
    match.max_queries = match.max_train = ROOM;
    const vks_job_desc chain = {.struct_size = sizeof chain,
                                .plans = {&before.base, &after.base, &match.base},
                                .links = (vks_link[]){{0, 1, 2, 0}, {1, 1, 2, 1}},
                                .link_count = 2};
    vks_job *job = NULL;
    ASSERT_OK(vks_job_create_chain(gpu_runner(), &chain, &job, &test_error));
    memcpy(vks_job_get_input(job, 0, 1), turned.pixels, image_bytes(&turned));
    const vks_keypoint_list *queries = gpu_run(job, image.pixels);
    const vks_match_list *list = vks_job_get_output(job, 0, 2);
    assert_in_range(queries->count, 10, ROOM - 1);
    assert_int_equal(list->count, queries->count);
    for (const vks_match *at = vks_matches(list); at < vks_matches(list) + list->count; at++) {
        const vks_keypoint *from = vks_keypoints(queries) + at->query;
        const vks_keypoint *to = vks_keypoints(vks_job_get_output(job, 0, 1)) + at->train;
        assert_int_equal(to->x, image.height - 1 - (int32_t)from->y);
        assert_int_equal(to->y, from->x);
        assert_true(fabsf(remainderf(to->angle - from->angle - 90, 360)) < 1e-3f);
        assert_true(at->distance <= 2);
    }
    memset(turned.pixels, 0, image_bytes(&turned));
    gpu_run(job, turned.pixels);
    assert_int_equal(list->count, 0);
    vks_job_destroy(job);
    image_free(&image);
    image_free(&turned);
}

#define ASSERT_FIELD_REFUSED(field, value)                                                         \
    do {                                                                                           \
        vks_orb_desc desc = describe(100, 100, 10);                                                \
        desc.field = value;                                                                        \
        ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, #field " is");                 \
    } while (0)

static void bad_requests_are_refused(void **state) {
    (void)state;
    ASSERT_FIELD_REFUSED(input.type, VKS_TYPE_F32);
    ASSERT_FIELD_REFUSED(max_keypoints, 0);
    ASSERT_FIELD_REFUSED(max_keypoints, VKS_ORB_MAX_KEYPOINTS + 1);
    ASSERT_FIELD_REFUSED(max_levels, VKS_ORB_MAX_LEVELS + 1);
    ASSERT_FIELD_REFUSED(scale, 1 + 1e-12);
    ASSERT_FIELD_REFUSED(scale, 2.01);
    ASSERT_FIELD_REFUSED(scale, NAN);
    ASSERT_FIELD_REFUSED(margin, 17);
    ASSERT_FIELD_REFUSED(threshold, 256);
    const vks_orb_desc huge = describe(VKS_IMAGE_MAX_SIDE, VKS_IMAGE_MAX_SIDE, 10);
    ASSERT_REFUSED(gpu_query(&huge.base), VKS_UNSUPPORTED, "would take");
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(blank_and_small_images_give_empty_lists),
                                       GPU_TEST(ties_go_to_the_first_position),
                                       GPU_TEST(runs_repeat_whatever_the_stride_or_the_run_before),
                                       GPU_TEST(descriptors_feed_the_matcher_and_survive_a_turn),
                                       GPU_TEST(bad_requests_are_refused)};
    return RUN_GPU_TESTS(tests);
}
