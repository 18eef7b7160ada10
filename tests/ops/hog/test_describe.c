/* Descriptors and gradients. */
#include "ops/hog/harness.h"

#include <stdlib.h>
#include <string.h>

static void gradients_cover_the_padded_picture(void **state) {
    (void)state;
    /* Four widths, for each length of the tail in which OpenCV breaks ties differently. */
    for (int32_t width = 100; width < 104; width++) {
        test_image part = image_crop(width == 100 ? &grey : &colour, (vks_rect){9, 9, width, 77});
        vks_hog_desc desc = hog_desc(vks_hog_gradients_defaults, odd, &part);
        assert_int_equal(check_gradients(&desc, &part), width * 77);
        desc = hog_desc(vks_hog_gradients_defaults, NULL, &part);
        desc.padding = (vks_size){3, 5};
        assert_int_equal(check_gradients(&desc, &part), (width + 6) * 87);
        image_free(&part);
    }
}

static void padding_wider_than_the_picture_mirrors_repeatedly(void **state) {
    (void)state;
    for (int32_t side = 1; side <= 4; side++) {
        test_image tiny = image_noise(side, 5 - side, 3, 7);
        vks_hog_desc desc = hog_desc(vks_hog_gradients_defaults, small, &tiny);
        desc.padding = (vks_size){24, 24};
        check_gradients(&desc, &tiny);
        desc = hog_desc(vks_hog_describe_defaults, small, &tiny);
        desc.padding = (vks_size){24, 24};
        assert_int_equal(check_descriptors(&desc, &tiny), 3);
        image_free(&tiny);
    }
}

static void the_grid_comes_in_either_block_order(void **state) {
    (void)state;
    test_image part = image_crop(&colour, (vks_rect){40, 7, 139, 141});
    const vks_model *models[] = {vks_model_people(), odd};
    for (size_t i = 0; i < 2 * COUNT_OF(models); i++) {
        vks_hog_desc desc = hog_desc(vks_hog_describe_defaults, models[i / 2], &part);
        desc.blocks_by_row = i % 2;
        assert_int_equal(check_descriptors(&desc, &part), i / 2 ? 23 * 40 : 10 * 2);
    }
    image_free(&part);
}

static void bands_join_into_the_whole_grid(void **state) {
    (void)state;
    const vks_model *models[] = {small, odd};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        vks_hog_desc desc = hog_desc(vks_hog_describe_defaults, models[i], &colour);
        desc.stride = (vks_size){20, 12};
        desc.padding = (vks_size){5, 5};
        check_descriptors(&desc, &colour);
        const hog_run whole = hog_start(&desc, colour.pixels);
        const uint32_t bands[][2] = {{0, 1}, {1, 5}, {6, 0}};
        size_t done = 0;
        for (size_t band = 0; band < COUNT_OF(bands); band++) {
            desc.first_row = bands[band][0];
            desc.row_count = bands[band][1];
            const hog_run run = hog_start(&desc, colour.pixels);
            const size_t size = hog_output_size(&run);
            assert_in_range(size, 1, hog_output_size(&whole) - done);
            assert_true(memcmp(run.output, (const uint8_t *)whole.output + done, size) == 0);
            done += size;
            vks_job_destroy(run.job);
        }
        assert_int_equal(done, hog_output_size(&whole));

        /* A band stops at the last row, but cannot start after it. */
        const vks_hog_grid *grid = whole.layout->grids;
        vks_plan_info info;
        desc.first_row = grid->rows - 1;
        desc.row_count = UINT32_MAX;
        ASSERT_OK(hog_query(&desc, &info));
        assert_int_equal(info.outputs[0].data_size, done / grid->rows);
        desc.first_row++;
        ASSERT_REFUSED(hog_query(&desc, &info), VKS_INVALID_ARGUMENT, "first_row");
        vks_job_destroy(whole.job);
    }
}

/* The padding is used as given. The third window ends in the padded picture's corner. */
static vks_hog_desc scattered_desc(hog_defaults defaults, const vks_model *model) {
    static const vks_hog_location locations[] = {
        {-6, -5, 0, false}, {101, 33, 1, false},    {245, 114, 1, false}, {101, 33, 1, false},
        {7, 9, 1.7, false}, {400, 250, 0.5, false}, {56, 8, 3.05, false}, {101, 33, 1, true},
        {0, -5, 1.3, true}, {13, 77, 0.8, true}};
    vks_hog_desc desc = hog_desc(defaults, model, &colour);
    desc.padding = (vks_size){6, 5};
    desc.locations = locations;
    desc.location_count = COUNT_OF(locations);
    return desc;
}

static void locations_may_be_anywhere_at_any_scale(void **state) {
    (void)state;
    const vks_model *models[] = {small, odd};
    for (size_t i = 0; i < 2 * COUNT_OF(models); i++) {
        vks_hog_desc desc = scattered_desc(vks_hog_describe_defaults, models[i / 2]);
        desc.blocks_by_row = i % 2;
        assert_int_equal(check_descriptors(&desc, &colour), 10);
    }
}

static void a_locations_score_is_its_descriptor_times_the_weights(void **state) {
    (void)state;
    const vks_model *models[] = {small, odd};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        vks_hog_desc desc = scattered_desc(vks_hog_locations_defaults, models[i]);
        const ref_floats descriptors = ref_describe(&desc, &colour);
        const size_t length = vks_model_get_descriptor_length(models[i]);
        const float *weights = vks_model_get_desc(models[i])->weights;
        const hog_run run = hog_start(&desc, colour.pixels);
        assert_int_equal(hog_output_size(&run), desc.location_count * sizeof(float));
        for (size_t window = 0; window < desc.location_count; window++) {
            double sum = weights[length];
            for (size_t value = 0; value < length; value++)
                sum += (double)weights[value] * descriptors.values[window * length + value];
            assert_floats_close("a score", (const float *)run.output + window, &(float){(float)sum},
                                1, SCORE_TOLERANCE);
        }
        vks_job_destroy(run.job);
        free(descriptors.values);
        desc.locations = NULL;
        ASSERT_REFUSED(hog_query(&desc, &(vks_plan_info){0}), VKS_INVALID_ARGUMENT, "locations");
    }
}

static void mirrored_locations_reach_both_edges(void **state) {
    (void)state;
    static const vks_hog_location locations[] = {{-9, -9, 1, true}, {156, 96, 1, true}};
    vks_hog_desc desc = hog_desc(vks_hog_describe_defaults, NULL, &grey);
    desc.padding = (vks_size){9, 9};
    desc.locations = locations;
    desc.location_count = COUNT_OF(locations);
    check_descriptors(&desc, &grey);
}

static void a_location_outside_the_picture_is_reported(void **state) {
    (void)state;
    /* With the small model, the last corner that fits is (239, 109), or (104, 30) at scale 2. */
    static const vks_hog_location outside[] = {{-1, 0, 1, false},  {0, -1, 1, false},
                                               {240, 0, 1, false}, {0, 110, 1, true},
                                               {105, 0, 2, false}, {INT32_MAX, INT32_MAX, 1, false},
                                               {0, 0, 1e9, false}, {INT32_MIN, 0, 1, false},
                                               {0, 0, -1, false},  {0, 0, NAN, false}};
    vks_hog_location locations[] = {{239, 109, 1, false}, {104, 30, 2, false}};
    vks_hog_desc desc = hog_desc(vks_hog_describe_defaults, small, &colour);
    desc.locations = locations;
    desc.location_count = COUNT_OF(locations);
    check_descriptors(&desc, &colour);
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        vks_plan_info info;
        locations[1] = outside[i];
        ASSERT_REFUSED(hog_query(&desc, &info), VKS_INVALID_ARGUMENT, "locations[1]");
    }
}

enum { BATCH_SIZE = 5 };

static void check_batch(vks_hog_desc desc, vks_size size) {
    vks_plan_info info;
    desc.frame = (vks_frame){.width = size.width, .height = size.height, .format = VKS_FORMAT_RGB8};
    desc.batch_size = BATCH_SIZE;
    ASSERT_OK(hog_query(&desc, &info));
    uint8_t *frames = allocate(info.inputs[0].size, 1);
    for (int32_t i = 0; i < BATCH_SIZE; i++) {
        test_image crop = image_crop(&colour, (vks_rect){37 * i, 11 * i, size.width, size.height});
        memcpy(frames + (size_t)i * info.inputs[0].item_size, crop.pixels, image_bytes(&crop));
        image_free(&crop);
    }
    const hog_run batch = hog_start(&desc, frames);
    desc.batch_size = 1;
    hog_run single = hog_start(&desc, frames);
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        single.output = gpu_run(single.job, frames + i * info.inputs[0].item_size);
        const uint8_t *item = (const uint8_t *)batch.output + i * info.outputs[0].item_size;
        assert_true(hog_output_size(&single) > sizeof(vks_box_list));
        if (memcmp(item, single.output, hog_output_size(&single)) != 0)
            FAIL("frame %zu of the batch differs from that frame alone", i);
    }
    vks_job_destroy(single.job);
    vks_job_destroy(batch.job);
    free(frames);
}

static void each_frame_of_a_batch_gives_what_it_gives_alone(void **state) {
    (void)state;
    const hog_defaults operators[] = {vks_hog_describe_defaults, vks_hog_gradients_defaults,
                                      vks_hog_scores_defaults, vks_hog_detect_defaults,
                                      vks_hog_opencv_defaults};
    check_batch(hog_desc(vks_hog_describe_defaults, NULL, &colour), (vks_size){64, 128});
    for (size_t i = 0; i < 2 * COUNT_OF(operators); i++) {
        vks_hog_desc desc = hog_desc(operators[i / 2], i % 2 ? odd : small, &colour);
        desc.thresholds[0] = -100;
        desc.scale = 1.1;
        check_batch(desc, (vks_size){67, 71});
    }
}

static void a_window_may_be_one_large_block(void **state) {
    (void)state;
    vks_model_desc shape = small_model_desc((vks_size){192, 280});
    shape.block = shape.window;
    vks_model *model = random_model(shape, 0);
    test_image image = image_crop(&colour, (vks_rect){0, 0, 201, 281});
    vks_hog_desc desc = hog_desc(vks_hog_describe_defaults, model, &image);
    assert_int_equal(check_descriptors(&desc, &image), 2);
    desc = hog_desc(vks_hog_scores_defaults, model, &image);
    assert_int_equal(check_scores(&desc, &image), 2);
    image_free(&image);
    vks_model_destroy(model);
}

static void the_most_bins_and_the_largest_cell_work(void **state) {
    (void)state;
    vks_model_desc shapes[] = {small_model_desc((vks_size){24, 24}),
                               small_model_desc((vks_size){136, 128})};
    shapes[0].bins = VKS_MODEL_MAX_BINS;
    shapes[1].cell = (vks_size){VKS_MODEL_MAX_CELL_SIDE, VKS_MODEL_MAX_CELL_SIDE};
    shapes[1].block = (vks_size){128, 128};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        vks_model *model = random_model(shapes[i], 0);
        vks_hog_desc desc = hog_desc(vks_hog_describe_defaults, model, &colour);
        desc.stride = (vks_size){64, 64};
        assert_true(check_descriptors(&desc, &colour) > 2);
        vks_model_destroy(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(gradients_cover_the_padded_picture),
        GPU_TEST(padding_wider_than_the_picture_mirrors_repeatedly),
        GPU_TEST(the_grid_comes_in_either_block_order),
        GPU_TEST(bands_join_into_the_whole_grid),
        GPU_TEST(locations_may_be_anywhere_at_any_scale),
        GPU_TEST(a_locations_score_is_its_descriptor_times_the_weights),
        GPU_TEST(mirrored_locations_reach_both_edges),
        GPU_TEST(a_location_outside_the_picture_is_reported),
        GPU_TEST(each_frame_of_a_batch_gives_what_it_gives_alone),
        GPU_TEST(a_window_may_be_one_large_block),
        GPU_TEST(the_most_bins_and_the_largest_cell_work),
    };
    return RUN_HOG_TESTS(tests);
}
