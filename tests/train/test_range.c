/* The range of heights that a trained model carries, from its file to the levels searched. */
#include "support/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <vksight/detector.h>

static vks_model_desc with_range(int32_t min_height, int32_t max_height) {
    static const float weights[36];
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    desc.window = (vks_size){16, 16};
    desc.trim = (vks_rect){4, 4, 8, 8};
    desc.weights = weights;
    desc.weight_count = COUNT_OF(weights);
    desc.min_height = min_height;
    desc.max_height = max_height;
    return desc;
}

static vks_model *through_a_file(vks_model_desc desc) {
    char path[] = "/tmp/vksight-range-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    vks_model *model = NULL;
    ASSERT_OK(vks_model_create(&desc, &model, &test_error));
    ASSERT_OK(vks_model_save(model, path, &test_error));
    vks_model_destroy(model);
    ASSERT_OK(vks_model_load(path, &model, &test_error));
    assert_int_equal(remove(path), 0);
    return model;
}

/* Each grid is written as MODEL:HEIGHT. */
static void expect_grids(vks_hog_desc desc, double scale, const char *expected) {
    desc.frame = (vks_frame){.width = 128, .height = 128, .format = VKS_FORMAT_GREY8};
    desc.scale = scale;
    vks_job *job = gpu_job(&desc.base);
    const vks_hog_layout *layout = vks_hog_get_layout(vks_job_get_plan(job, 0));
    char grids[256] = "";
    for (uint32_t i = 0, used = 0; i < layout->grid_count; i++)
        used += (uint32_t)snprintf(grids + used, sizeof grids - used, "%s%u:%d", i ? " " : "",
                                   layout->grids[i].model, layout->grids[i].box_height);
    vks_job_destroy(job);
    assert_string_equal(grids, expected);
}

static void a_model_searches_its_own_range(void **state) {
    (void)state;
    vks_model *small = through_a_file(with_range(4, 16)),
              *large = through_a_file(with_range(16, 0));
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, small);
    expect_grids(desc, 2, "0:4 0:8 0:16");
    desc.trim = false;
    expect_grids(desc, 2, "0:8 0:16 0:32");
    desc.trim = true;
    desc.min_height = 8;
    expect_grids(desc, 2, "0:8 0:16");
    desc.min_height = 32;
    expect_grids(desc, 2, "0:32 0:64");
    desc.min_height = 0;
    ASSERT_OK(vks_hog_add_model(&desc, large, &test_error));
    expect_grids(desc, 2, "0:4 0:8 0:16 1:16 1:32 1:64");
    expect_grids(desc, 1, "0:8 1:8");
    desc.max_height = 8;
    expect_grids(desc, 2, "0:4 0:8 1:8");
    vks_hog_opencv_defaults(&desc, sizeof desc, small);
    expect_grids(desc, 2, "0:16 0:32 0:64 0:128");
    vks_model_destroy(small);
    vks_model_destroy(large);
}

static int32_t cap_in(const vks_hog_desc *search, int32_t side) {
    static const uint8_t pixels[64 * 64];
    vks_detector_desc desc;
    vks_detector_defaults(&desc, sizeof desc, NULL);
    desc.runner = gpu_runner();
    desc.search = search;
    vks_detector *detector = NULL;
    const vks_detections *found = NULL;
    const vks_frame frame = {.width = side, .height = side, .format = VKS_FORMAT_GREY8};
    ASSERT_OK(vks_detector_create(&desc, &detector, &test_error));
    ASSERT_OK(vks_detector_run(detector, &frame, pixels, &found, &test_error));
    const int32_t cap = found->height_cap;
    vks_detector_destroy(detector);
    return cap;
}

/* The first level past the cap has a scale of 4, at which 64 pixels hold the window. */
static void a_cap_that_cuts_the_search_is_reported(void **state) {
    (void)state;
    vks_model *model = through_a_file(with_range(8, 16));
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, model);
    desc.scale = 2;
    assert_int_equal(cap_in(&desc, 64), 16);
    assert_int_equal(cap_in(&desc, 60), 0);
    desc.max_height = 16;
    assert_int_equal(cap_in(&desc, 64), 0);
    vks_model_destroy(model);
}

static void a_range_must_rise(void **state) {
    (void)state;
    vks_model *model = NULL;
    vks_model_desc desc = with_range(20, 19);
    ASSERT_REFUSED(vks_model_create(&desc, &model, &test_error), VKS_INVALID_ARGUMENT,
                   "max_height is 19");
    desc = with_range(-1, 0);
    ASSERT_REFUSED(vks_model_create(&desc, &model, &test_error), VKS_INVALID_ARGUMENT,
                   "min_height is -1");
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(a_model_searches_its_own_range),
                                       GPU_TEST(a_cap_that_cuts_the_search_is_reported),
                                       GPU_TEST(a_range_must_rise)};
    return RUN_GPU_TESTS(tests);
}
