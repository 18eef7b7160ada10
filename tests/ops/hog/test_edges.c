/* Bad and borderline settings. On many of them OpenCV crashes, or is silently wrong. */
#include "ops/hog/harness.h"

#include <stdlib.h>

/* A detector with this one field changed must be refused, by a message with these words. */
#define ASSERT_INVALID(words, field, ...)                                                          \
    do {                                                                                           \
        vks_hog_desc changed = hog_desc(vks_hog_detect_defaults, NULL, &grey);                     \
        changed.field = __VA_ARGS__;                                                               \
        ASSERT_REFUSED(try_job(&changed), VKS_INVALID_ARGUMENT, words);                            \
    } while (0)

static vks_status try_job(const vks_hog_desc *desc) {
    vks_plan_info info;
    vks_job *job = NULL;
    const vks_status queried = hog_query(desc, &info);
    const vks_status status = vks_job_create(gpu_runner(), &desc->base, &job, &test_error);
    assert_int_equal(status, queried);
    assert_true((job != NULL) == (status == VKS_OK));
    vks_job_destroy(job);
    return status;
}

static void a_picture_smaller_than_the_window_gives_nothing(void **state) {
    (void)state;
    static const vks_size sizes[] = {{1, 1},    {8, 8},    {400, 60}, {32, 32}, {40, 100},
                                     {63, 127}, {64, 127}, {56, 128}, {40, 400}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        test_image image = image_noise(sizes[i].width, sizes[i].height, 3, i);
        vks_hog_desc desc = hog_desc(vks_hog_opencv_defaults, NULL, &image);
        desc.thresholds[0] = -100;
        desc.grouping = (vks_grouping)(i % 3);
        const hog_run run = hog_start(&desc, image.pixels);
        const vks_box_list *list = run.output;
        assert_true(list->count == 0 && list->hit_count == 0 && !list->truncated);
        assert_int_equal(list->vertex_count, 4);
        assert_true(run.layout->grid_count == 0 && run.layout->window_count == 0);
        vks_job_destroy(run.job);

        desc = hog_desc(vks_hog_describe_defaults, NULL, &image);
        assert_int_equal(check_descriptors(&desc, &image), 0);
        desc = hog_desc(vks_hog_scores_defaults, NULL, &image);
        desc.padding = (vks_size){0, 0};
        assert_int_equal(check_scores(&desc, &image), 0);
        image_free(&image);
    }
}

static void padding_can_make_room_for_one_window(void **state) {
    (void)state;
    test_image pixel = image_noise(1, 1, 3, 0);
    vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, NULL, &pixel);
    desc.padding = (vks_size){32, 64};
    assert_int_equal(check_scores(&desc, &pixel), 1);
    image_free(&pixel);
}

static void a_scale_of_one_or_a_vast_one_means_one_level(void **state) {
    (void)state;
    const double scales[] = {1, 1e9, 1e308};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, NULL, &grey);
        desc.scale = scales[i];
        assert_int_equal(check_scores(&desc, &grey), 23 * 15);
    }
}

static void the_layout_says_when_the_level_cap_stopped_the_search(void **state) {
    (void)state;
    static const struct {
        double scale;
        uint32_t max_levels;
        int32_t max_height;
        uint32_t level_count;
        int32_t tallest;
        bool capped;
    } pyramids[] = {{1.0001, 64, 0, 64, 129, true}, {1.01, 64, 0, 64, 240, true},
                    {1.05, 64, 0, 31, 553, false},  {1.05, 31, 0, 31, 553, false},
                    {1.05, 30, 0, 30, 527, true},   {1.01, 64, 240, 64, 240, false},
                    {1, 1, 0, 1, 128, false}};
    for (size_t i = 0; i < COUNT_OF(pyramids); i++) {
        vks_hog_desc desc = hog_desc(vks_hog_opencv_defaults, NULL, &grey);
        desc.frame.width = 768;
        desc.frame.height = 576;
        desc.scale = pyramids[i].scale;
        desc.max_levels = pyramids[i].max_levels;
        desc.max_height = pyramids[i].max_height;
        vks_job *job = gpu_job(&desc.base);
        const vks_hog_layout *layout = vks_hog_get_layout(vks_job_get_plan(job, 0));
        assert_int_equal(layout->level_count, pyramids[i].level_count);
        assert_int_equal(layout->grids[layout->grid_count - 1].box_height, pyramids[i].tallest);
        assert_int_equal(layout->level_cap_reached, pyramids[i].capped);
        assert_true(layout->fused);
        vks_job_destroy(job);
    }
}

static void any_stride_is_used_as_given(void **state) {
    (void)state;
    static const vks_size strides[] = {{0, 0}, {4, 4}, {7, 7}, {16, 24}, {10000, 10000}};
    test_image part = image_crop(&colour, (vks_rect){30, 0, 111, 157});
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, NULL, &part);
        desc.stride = strides[i];
        desc.padding = (vks_size){3, 3};
        desc.scale = 1.2;
        assert_true(check_scores(&desc, &part) >= 2);
    }
    image_free(&part);
}

static void padding_rounds_up_to_a_true_multiple(void **state) {
    (void)state;
    vks_model_desc shape = small_model_desc((vks_size){24, 24});
    shape.block = (vks_size){12, 12};
    shape.block_stride = shape.cell = (vks_size){6, 6};
    vks_model *model = random_model(shape, 0);
    test_image part = image_crop(&colour, (vks_rect){50, 50, 41, 37});
    for (int32_t padding = 1; padding <= 13; padding++) {
        vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, model, &part);
        desc.padding = (vks_size){padding, padding};
        desc.scale = 1;
        const int32_t blocks = (padding + 5) / 6;
        assert_int_equal(check_scores(&desc, &part), (3 + 2 * blocks) * (3 + 2 * blocks));
    }
    image_free(&part);
    vks_model_destroy(model);
}

static void bad_frames_are_refused(void **state) {
    (void)state;
    ASSERT_INVALID("frame", frame.width, 0);
    ASSERT_INVALID("frame", frame.height, -1);
    ASSERT_INVALID("frame", frame.width, VKS_FRAME_MAX_SIDE + 1);
    ASSERT_INVALID("format", frame.format, (vks_format)0);
    ASSERT_INVALID("format", frame.format, (vks_format)15);
    ASSERT_INVALID("row_stride", frame.row_stride, 210);
    ASSERT_INVALID("rotation", frame.rotation, 45);
    ASSERT_INVALID("reserved", frame.reserved[1], 1);
    ASSERT_INVALID("batch_size", batch_size, 0);
    ASSERT_INVALID("roi", roi, (vks_rect){-1, 0, 100, 200});
    ASSERT_INVALID("roi", roi, (vks_rect){112, 0, 100, 200});
    ASSERT_INVALID("roi", roi, (vks_rect){5, 5, 0, 200});
    ASSERT_INVALID("roi", roi, (vks_rect){5, INT32_MAX, 100, INT32_MAX});
}

static void bad_pyramids_are_refused(void **state) {
    (void)state;
    const double scales[] = {0.5, 0, -2, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(scales); i++)
        ASSERT_INVALID("scale", scale, scales[i]);
    ASSERT_INVALID("max_levels", max_levels, 0);
    ASSERT_INVALID("max_levels", max_levels, UINT32_MAX);
    ASSERT_INVALID("min_height", min_height, -1);
    ASSERT_INVALID("max_height", max_height, -1);

    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, NULL, &grey);
    desc.min_height = 104 / VKS_HOG_MAX_ENLARGEMENT - 1;
    ASSERT_REFUSED(try_job(&desc), VKS_INVALID_ARGUMENT, "min_height");
    desc.min_height = 200;
    desc.max_height = 199;
    ASSERT_REFUSED(try_job(&desc), VKS_INVALID_ARGUMENT, "max_height");
    /* Hundreds of millions of levels lie below these heights. */
    desc.scale = 1 + 1e-9;
    desc.max_height = 0;
    desc.min_height = 52;
    assert_int_not_equal(try_job(&desc), VKS_OK);
}

static void bad_strides_and_padding_are_refused(void **state) {
    (void)state;
    static const vks_size strides[] = {{0, 8}, {8, 0}, {-8, -8}, {-8, 8}};
    static const int32_t paddings[] = {-8, 1000, 4000, 100000, 1 << 30, INT32_MAX};
    for (size_t i = 0; i < COUNT_OF(strides); i++)
        ASSERT_INVALID("stride", stride, strides[i]);
    for (size_t i = 0; i < COUNT_OF(paddings); i++) {
        ASSERT_INVALID("padding", padding.width, paddings[i]);
        ASSERT_INVALID("padding", padding.height, paddings[i]);
    }
}

static void bad_grouping_settings_are_refused(void **state) {
    (void)state;
    ASSERT_INVALID("threshold", thresholds[0], NAN);
    ASSERT_INVALID("max_hits", max_hits, 0);
    ASSERT_INVALID("max_hits", max_hits, VKS_HOG_MAX_GROUPED_HITS + 1);
    ASSERT_INVALID("grouping", grouping, (vks_grouping)3);
    ASSERT_INVALID("nms_overlap", nms_overlap, NAN);
    ASSERT_INVALID("nms_overlap", nms_overlap, -0.1f);
    ASSERT_INVALID("part_count", part_count, 0);
    ASSERT_INVALID("part_count", part_count, VKS_HOG_MAX_PARTS + 1);
}

static void a_model_without_weights_describes_but_does_not_detect(void **state) {
    (void)state;
    const vks_model_desc shape = small_model_desc((vks_size){32, 48});
    vks_model *model = NULL;
    ASSERT_OK(vks_model_create(&shape, &model, &test_error));
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, model, &grey);
    ASSERT_REFUSED(try_job(&desc), VKS_INVALID_ARGUMENT, "weights");
    desc = hog_desc(vks_hog_scores_defaults, model, &grey);
    ASSERT_REFUSED(try_job(&desc), VKS_INVALID_ARGUMENT, "weights");
    desc = hog_desc(vks_hog_describe_defaults, model, &grey);
    assert_true(check_descriptors(&desc, &grey) > 0);
    vks_model_destroy(model);
}

static void a_missing_bias_is_zero_and_a_plan_outlives_its_model(void **state) {
    (void)state;
    vks_model_desc shape = *vks_model_get_desc(small);
    shape.weight_count--;
    vks_model *model = NULL;
    ASSERT_OK(vks_model_create(&shape, &model, &test_error));
    assert_int_equal(vks_model_get_desc(model)->weight_count,
                     vks_model_get_descriptor_length(model));
    vks_hog_desc desc = hog_desc(vks_hog_scores_defaults, model, &grey);
    desc.scale = 1;
    ref_search expected = ref_score(&desc, &grey);
    vks_job *job = gpu_job(&desc.base);
    vks_model_destroy(model);
    assert_floats_close("scores", gpu_run(job, grey.pixels), expected.scores.values,
                        expected.scores.count, SCORE_TOLERANCE);
    vks_job_destroy(job);
    ref_search_free(&expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_picture_smaller_than_the_window_gives_nothing),
        GPU_TEST(padding_can_make_room_for_one_window),
        GPU_TEST(a_scale_of_one_or_a_vast_one_means_one_level),
        GPU_TEST(the_layout_says_when_the_level_cap_stopped_the_search),
        GPU_TEST(any_stride_is_used_as_given),
        GPU_TEST(padding_rounds_up_to_a_true_multiple),
        GPU_TEST(bad_frames_are_refused),
        GPU_TEST(bad_pyramids_are_refused),
        GPU_TEST(bad_strides_and_padding_are_refused),
        GPU_TEST(bad_grouping_settings_are_refused),
        GPU_TEST(a_model_without_weights_describes_but_does_not_detect),
        GPU_TEST(a_missing_bias_is_zero_and_a_plan_outlives_its_model),
    };
    return RUN_HOG_TESTS(tests);
}
