/* Which windows are searched: levels, size ranges, regions of interest and several models. */
#include "ops/hog/harness.h"

#include <stdlib.h>

static void defaults_come_from_the_model_or_from_opencv(void **state) {
    (void)state;
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, NULL, &grey);
    assert_ptr_equal(desc.models[0], vks_model_people());
    assert_true(desc.padding.width == 16 && desc.padding.height == 16);
    assert_true(desc.thresholds[0] == 0.5f && desc.scale == 1.05 && desc.max_levels == 64);
    assert_true(desc.grouping == VKS_GROUP_NMS && desc.nms_overlap == 0.4f && desc.drop_nested);
    assert_true(desc.trim && desc.clip && desc.max_hits == 4096);

    desc = hog_desc(vks_hog_opencv_defaults, NULL, &grey);
    assert_true(desc.padding.width == 0 && desc.padding.height == 0 && desc.thresholds[0] == 0);
    assert_true(desc.grouping == VKS_GROUP_OPENCV && desc.group_threshold == 2);
    assert_true(!desc.trim && desc.clip && desc.scale == 1.05);
}

static void the_built_in_model_scores_photographs(void **state) {
    (void)state;
    vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, NULL, &grey);
    assert_true(check_scores(&desc, &grey) > 1000);
    desc.frame = image_frame(&colour);
    assert_true(check_scores(&desc, &colour) > 500);
}

/* Sizes that step through every remainder of a tile's and a workgroup's size. */
static void every_width_and_height_is_scored_to_its_edge(void **state) {
    (void)state;
    for (int32_t step = 0; step < 24; step++) {
        test_image part = image_crop(&colour, (vks_rect){0, 0, 105 + 7 * step, 48 + 9 * step});
        vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, small, &part);
        desc.scale = 1.9;
        assert_true(check_scores(&desc, &part) > 0);
        image_free(&part);
    }
}

static void the_largest_frame_sides_are_scored(void **state) {
    (void)state;
    const vks_rect shapes[] = {{0, 0, VKS_FRAME_MAX_SIDE, 48}, {0, 0, 32, VKS_FRAME_MAX_SIDE}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        test_image strip = image_crop(&grey, shapes[i]);
        const vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, small, &strip);
        assert_true(check_scores(&desc, &strip) > 2000);
        image_free(&strip);
    }
}

static void flat_and_harsh_pictures_are_scored(void **state) {
    (void)state;
    test_image image = image_create(75, 67, 3);
    const vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, small, &image);
    check_scores(&desc, &image);
    image_free(&image);
    /* With only two values, most pixels have a tie between channels. */
    image = image_noise(75, 67, 3, 1);
    for (size_t i = 0; i < image_bytes(&image); i++)
        image.pixels[i] = image.pixels[i] & 1 ? 255 : 0;
    check_scores(&desc, &image);
    image_free(&image);
}

static void a_size_range_skips_and_adds_levels(void **state) {
    (void)state;
    /* The model's box is 40 pixels tall, and its window 48. */
    static const struct {
        int32_t min_height, max_height;
        uint32_t max_levels;
        bool trim;
        uint32_t level_count;
    } ranges[] = {{0, 0, 64, true, 4},   {40, 40, 64, true, 1}, {41, 0, 64, true, 3},
                  {50, 62, 64, true, 2}, {41, 0, 2, true, 2},   {26, 0, 64, true, 6},
                  {27, 0, 1, true, 2},   {20, 30, 64, true, 2}, {38, 48, 64, false, 2},
                  {41, 49, 64, true, 0}, {500, 0, 64, true, 0}};
    test_image part = image_crop(&colour, (vks_rect){60, 30, 83, 101});
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, small, &part);
        desc.scale = 1.25;
        desc.min_height = ranges[i].min_height;
        desc.max_height = ranges[i].max_height;
        desc.max_levels = ranges[i].max_levels;
        desc.trim = ranges[i].trim;
        check_scores(&desc, &part);
        const hog_run run = hog_start(&desc, part.pixels);
        assert_int_equal(run.layout->level_count, ranges[i].level_count);
        vks_job_destroy(run.job);
    }
    image_free(&part);
}

static void enlarged_levels_search_a_picture_smaller_than_the_window(void **state) {
    (void)state;
    test_image part = image_crop(&colour, (vks_rect){60, 50, 17, 19});
    const vks_model *models[] = {small, odd};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, models[i], &part);
        desc.scale = 1.3;
        desc.min_height = 6;
        assert_true(check_scores(&desc, &part) > 0);
    }
    image_free(&part);
}

static void enlarged_levels_find_a_small_person(void **state) {
    (void)state;
    /* At half size, the person is 90 pixels tall and has a centre near (24, 58). */
    test_image half = ref_resize(&grey, ref_level_size(&grey, 2));
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, NULL, &half);
    desc.min_height = 70;
    const ref_boxes found = detect_boxes(&desc, &half);
    assert_int_equal(found.count, 1);
    assert_in_range(found.boxes[0].height, 75, 100);
    assert_in_range(found.boxes[0].x + found.boxes[0].width / 2, 14, 30);
    assert_in_range(found.boxes[0].y + found.boxes[0].height / 2, 50, 66);
    free(found.boxes);
    image_free(&half);
}

static const vks_rect region = {37, 11, 203, 131};

static void a_region_gives_the_values_of_its_crop(void **state) {
    (void)state;
    const hog_defaults operators[] = {vks_hog_scores_defaults, vks_hog_describe_defaults,
                                      vks_hog_gradients_defaults};
    test_image crop = image_crop(&colour, region);
    for (size_t i = 0; i < 2 * COUNT_OF(operators); i++) {
        vks_hog_desc desc = hog_desc(operators[i / 2], i % 2 ? odd : small, &crop);
        desc.padding = (vks_size){8, 8};
        desc.scale = 1.4;
        desc.stride = i % 2 ? (vks_size){10, 14} : (vks_size){8, 8};
        const hog_run expected = hog_start(&desc, crop.pixels);
        desc.frame = image_frame(&colour);
        desc.roi = region;
        assert_same_output(&expected, &desc, colour.pixels);
        vks_job_destroy(expected.job);
    }
    image_free(&crop);
}

/* The corner is odd, so rounding half to even shows whether it was added before averaging. */
static void a_region_gives_the_boxes_of_its_crop(void **state) {
    (void)state;
    test_image crop = image_crop(&colour, region);
    for (int grouping = VKS_GROUP_NMS; grouping <= VKS_GROUP_NONE; grouping++) {
        vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, small, &crop);
        desc.grouping = (vks_grouping)grouping;
        desc.group_threshold = 1;
        desc.padding = (vks_size){16, 16};
        desc.scale = 1.2;
        desc.thresholds[0] = 0.2f;
        const ref_boxes expected = detect_boxes(&desc, &crop);
        assert_true(expected.count > 5);
        for (size_t i = 0; i < expected.count; i++) {
            expected.boxes[i].x += region.x;
            expected.boxes[i].y += region.y;
        }
        desc.frame = image_frame(&colour);
        desc.roi = region;
        const ref_boxes found = detect_boxes(&desc, &colour);
        assert_same_boxes(found.boxes, found.count, &expected);
        free(found.boxes);
        free(expected.boxes);
    }
    image_free(&crop);
}

static void several_models_are_scored_over_one_pyramid(void **state) {
    (void)state;
    vks_model *wide = random_model(small_model_desc((vks_size){56, 24}), 2);
    vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, small, &colour);
    ASSERT_OK(vks_hog_add_model(&desc, vks_model_people(), &test_error));
    ASSERT_OK(vks_hog_add_model(&desc, wide, &test_error));
    desc.scale = 1.2;
    desc.padding = (vks_size){8, 8};
    check_scores(&desc, &colour);
    desc.min_height = 36;
    desc.max_height = 110;
    check_scores(&desc, &colour);
    desc.max_levels = 2;
    check_scores(&desc, &colour);
    vks_model_destroy(wide);
}

static void assert_model_alone_agrees(vks_hog_desc desc, uint32_t model, const ref_boxes *all) {
    desc.models[0] = desc.models[model];
    desc.thresholds[0] = desc.thresholds[model];
    desc.models[1] = NULL;
    const ref_boxes alone = detect_boxes(&desc, &grey);
    assert_true(alone.count > 0);
    vks_box *own = allocate(all->count, sizeof *own);
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++)
        if (all->boxes[i].model == model) {
            own[count] = all->boxes[i];
            own[count++].model = 0;
        }
    assert_same_boxes(own, count, &alone);
    free(own);
    free(alone.boxes);
}

static void each_of_several_models_finds_what_it_finds_alone(void **state) {
    (void)state;
    for (int grouping = VKS_GROUP_NMS; grouping <= VKS_GROUP_NONE; grouping++) {
        vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, small, &grey);
        ASSERT_OK(vks_hog_add_model(&desc, vks_model_people(), &test_error));
        /* The same model twice: its boxes coincide, and their scores tie. */
        ASSERT_OK(vks_hog_add_model(&desc, small, &test_error));
        assert_true(desc.thresholds[1] == 0.5f);
        desc.thresholds[0] = 0.1f;
        desc.thresholds[2] = 0.2f;
        desc.padding = (vks_size){16, 16};
        desc.scale = 1.1;
        desc.grouping = (vks_grouping)grouping;
        desc.group_threshold = 1;
        const ref_boxes all = detect_boxes(&desc, &grey);
        for (uint32_t model = 0; model < 3; model++)
            assert_model_alone_agrees(desc, model, &all);
        free(all.boxes);
    }
}

static void models_must_share_their_blocks(void **state) {
    (void)state;
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, small, &grey);
    ASSERT_REFUSED(vks_hog_add_model(&desc, odd, &test_error), VKS_INVALID_ARGUMENT, "block");
    assert_null(desc.models[1]);
    vks_plan_info info;
    desc.models[1] = odd;
    ASSERT_REFUSED(hog_query(&desc, &info), VKS_INVALID_ARGUMENT, "block");
    desc.models[1] = NULL;
    for (int i = 1; i < VKS_HOG_MAX_MODELS; i++)
        ASSERT_OK(vks_hog_add_model(&desc, small, &test_error));
    assert_int_not_equal(vks_hog_add_model(&desc, small, NULL), VKS_OK);
    ASSERT_OK(hog_query(&desc, &info));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(defaults_come_from_the_model_or_from_opencv),
        GPU_TEST(the_built_in_model_scores_photographs),
        GPU_TEST(every_width_and_height_is_scored_to_its_edge),
        GPU_TEST(the_largest_frame_sides_are_scored),
        GPU_TEST(flat_and_harsh_pictures_are_scored),
        GPU_TEST(a_size_range_skips_and_adds_levels),
        GPU_TEST(enlarged_levels_search_a_picture_smaller_than_the_window),
        GPU_TEST(enlarged_levels_find_a_small_person),
        GPU_TEST(a_region_gives_the_values_of_its_crop),
        GPU_TEST(a_region_gives_the_boxes_of_its_crop),
        GPU_TEST(several_models_are_scored_over_one_pyramid),
        GPU_TEST(each_of_several_models_finds_what_it_finds_alone),
        GPU_TEST(models_must_share_their_blocks),
    };
    return RUN_HOG_TESTS(tests);
}
