/* However a search with a dlib model is laid out, it gives the boxes of the plain one, which
 * test_dlib.c compares with dlib's. */
#include "ops/fhog/harness.h"
#include "support/refiner.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/detector.h>

static VkDeviceSize memory_of(const vks_hog_desc *desc) {
    vks_plan_info info = {.struct_size = sizeof info};
    ASSERT_OK(
        vks_plan_query(vks_runner_get_context(gpu_runner()), &desc->base, &info, &test_error));
    return info.working_memory;
}

static void expect_boxes(const vks_hog_desc *desc, const void *pixels, const vks_box_list *plain) {
    vks_box_list *found = find_boxes(desc, pixels);
    assert_same_boxes(found, plain);
    free(found);
}

/* Tall, so that the rings go round several times. */
static void compare_rounds(int32_t height) {
    test_image image = image_load_part(FACES_PHOTO, (vks_rect){40, 0, 67, height});
    vks_hog_desc desc = every_window_in(&image, vks_model_faces(), 1);
    desc.max_hits = 4096;
    vks_box_list *plain = find_boxes(&desc, image.pixels);
    assert_true(plain->truncated);
    desc.memory_budget = memory_of(&desc) * 2 / 3;
    assert_true(memory_of(&desc) <= desc.memory_budget);
    expect_boxes(&desc, image.pixels, plain);
    free(plain);

    desc = every_window_in(&image, vks_model_faces(), 1);
    plain = find_boxes(&desc, image.pixels);
    desc.part_count = 13;
    expect_boxes(&desc, image.pixels, plain);
    free(plain);
    image_free(&image);
}

static void rounds_change_nothing(void **state) {
    (void)state;
    compare_rounds(701);
    use_gpu_kernels(true);
    compare_rounds(401);
    use_gpu_kernels(false);
}

/* The picture at (3, 2) of a larger frame, with blue first and a gap after each row. */
static uint8_t *embed(const test_image *image, const vks_frame *frame, size_t pixel_size) {
    uint8_t *bytes = allocate((size_t)frame->height, frame->row_stride);
    memset(bytes, 0x55, (size_t)frame->height * frame->row_stride);
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            for (int32_t c = 0; c < image->channels; c++)
                bytes[(size_t)(y + 2) * frame->row_stride + (size_t)(x + 3) * pixel_size +
                      (size_t)c] = image_at(image, x, y)[image->channels - 1 - c];
    return bytes;
}

static void compare_layout(const test_image *image, vks_format format, uint32_t pixel_size) {
    vks_hog_desc desc = every_window_in(image, vks_model_faces(), 0);
    vks_box_list *plain = find_boxes(&desc, image->pixels);
    for (vks_box *box = (vks_box *)(plain + 1); box < vks_boxes(plain) + plain->count; box++) {
        box->x += 3;
        box->y += 2;
    }
    desc.roi = (vks_rect){3, 2, image->width, image->height};
    desc.frame = (vks_frame){.width = image->width + 5,
                             .height = image->height + 1500,
                             .format = format,
                             .row_stride = (uint32_t)(image->width + 7) * pixel_size};
    uint8_t *bytes = embed(image, &desc.frame, pixel_size);
    expect_boxes(&desc, bytes, plain);
    /* A GPU reads packed colour straight from the frame if a copy takes half of the budget. */
    desc.memory_budget = 8U * (uint32_t)(desc.frame.width * desc.frame.height) - 8;
    expect_boxes(&desc, bytes, plain);
    free(bytes);
    free(plain);
}

static void regions_and_layouts_change_nothing(void **state) {
    (void)state;
    test_image colour = image_load_part(FACES_PHOTO, (vks_rect){40, 50, 107, 101});
    test_image grey = grey_of(&colour);
    for (int gpu = 1; gpu >= 0; gpu--) {
        use_gpu_kernels(gpu);
        compare_layout(&grey, VKS_FORMAT_GREY8, 1);
        compare_layout(&colour, VKS_FORMAT_BGR8, 3);
        compare_layout(&colour, VKS_FORMAT_BGRA8, 4);
    }
    image_free(&grey);
    image_free(&colour);
}

/* With no colour in it, a camera's frame has its luma in all three channels. */
static void a_turned_camera_frame_is_searched_upright(void **state) {
    (void)state;
    test_image stored = image_load_part(FACES_PHOTO, (vks_rect){40, 50, 110, 100});
    const size_t count = image_bytes(&stored) / 3;
    uint8_t *planes = memset(allocate(count, 2), 128, 2 * count);
    for (size_t i = 0; i < count; i++) {
        planes[i] = stored.pixels[3 * i];
        memset(stored.pixels + 3 * i, planes[i], 3);
    }
    test_image upright = image_turn_clockwise(&stored);
    vks_hog_desc desc = every_window_in(&upright, vks_model_faces(), 0);
    vks_box_list *plain = find_boxes(&desc, upright.pixels);
    desc.frame = (vks_frame){.width = stored.width,
                             .height = stored.height,
                             .format = VKS_FORMAT_NV21,
                             .rotation = 90,
                             .ycbcr = VKS_YCBCR_BT601_FULL};
    expect_boxes(&desc, planes, plain);
    free(plain);
    free(planes);
    image_free(&upright);
    image_free(&stored);
}

static void a_batch_has_each_frames_boxes(void **state) {
    (void)state;
    test_image both = image_load_part(FACES_PHOTO, (vks_rect){40, 0, 120, 200}), half = both;
    half.height /= 2;
    for (int gpu = 1; gpu >= 0; gpu--) {
        use_gpu_kernels(gpu);
        vks_hog_desc desc = every_window_in(&half, vks_model_faces(), 0);
        desc.batch_size = 2;
        vks_job *job = gpu_job(&desc.base);
        const char *lists = gpu_run(job, both.pixels);
        desc.batch_size = 1;
        for (size_t i = 0; i < 2; i++)
            expect_boxes(&desc, both.pixels + i * image_bytes(&half),
                         (const void *)(lists + i * vks_job_get_output_port(job, 0)->item_size));
        vks_job_destroy(job);
    }
    image_free(&both);
}

static vks_hog_desc search_for(const test_image *image, const vks_model *const *models,
                               size_t count) {
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, models[0]);
    for (size_t i = 1; i < count; i++)
        ASSERT_OK(vks_hog_add_model(&desc, models[i], &test_error));
    for (size_t i = 0; i < count; i++)
        desc.thresholds[i] = vks_model_get_desc(models[i])->refiner ? -100 : -1.5f;
    desc.frame = image_frame(image);
    return desc;
}

/* The levels of a plan are numbered through all its models, so those differ. */
static void expect_models_own(const vks_box_list *mixed, uint32_t model,
                              const vks_box_list *alone) {
    const vks_box *next = vks_boxes(alone);
    for (const vks_box *box = vks_boxes(mixed); box < vks_boxes(mixed) + mixed->count; box++) {
        if (box->model != model)
            continue;
        assert_true(next < vks_boxes(alone) + alone->count && box->members == next->members);
        assert_memory_equal(box, next++, offsetof(vks_box, model));
    }
    assert_true(alone->count > 0 && next == vks_boxes(alone) + alone->count);
}

static void compare_mixture(const test_image *image, const vks_model *const *models, size_t count) {
    vks_hog_desc desc = search_for(image, models, count);
    vks_box_list *mixed = find_boxes(&desc, image->pixels);
    for (uint32_t i = 0; i < count; i++) {
        const vks_hog_desc one = search_for(image, models + i, 1);
        vks_box_list *alone = find_boxes(&one, image->pixels);
        expect_models_own(mixed, i, alone);
        free(alone);
    }
    desc.part_count = 4;
    expect_boxes(&desc, image->pixels, mixed);
    free(mixed);
}

static void models_of_both_kinds_share_a_plan(void **state) {
    (void)state;
    test_image image = image_load(FACES_PHOTO);
    vks_model *signs = NULL, *refined = refined_model(1);
    ASSERT_OK(vks_model_load("tests/data/dlib/python.svm", &signs, &test_error));
    compare_mixture(&image, (const vks_model *[]){vks_model_faces(), vks_model_people()}, 2);
    compare_mixture(&image, (const vks_model *[]){vks_model_people(), signs, vks_model_faces()}, 3);
    compare_mixture(&image, (const vks_model *[]){vks_model_faces(), refined}, 2);
    vks_model_destroy(refined);
    vks_model_destroy(signs);
    image_free(&image);
}

static void a_detector_takes_the_model(void **state) {
    (void)state;
    test_image image = image_load(FACES_PHOTO);
    vks_detector_desc desc;
    vks_detector_defaults(&desc, sizeof desc, vks_model_faces());
    desc.runner = gpu_runner();
    vks_detector *detector = NULL;
    ASSERT_OK(vks_detector_create(&desc, &detector, &test_error));
    const vks_hog_desc plain = search_in(&image, vks_model_faces(), 0);
    const vks_detections *found = NULL;
    ASSERT_OK(vks_detector_run(detector, &plain.frame, image.pixels, &found, &test_error));
    expect_boxes(&plain, image.pixels, found->list);
    vks_detector_destroy(detector);
    desc.meanshift = true;
    ASSERT_REFUSED(vks_detector_create(&desc, &detector, &test_error), VKS_INVALID_ARGUMENT,
                   "dlib");
    image_free(&image);
}

static vks_job *faces_job(const vks_hog_desc *desc, const vks_hog_layout **layout) {
    vks_job *job = gpu_job(&desc->base);
    *layout = vks_hog_get_layout(vks_job_get_plan(job, 0));
    return job;
}

/* The model's boxes are 73 pixels high, and each level's are 1.2 times those before. */
static void heights_choose_the_levels(void **state) {
    (void)state;
    vks_hog_desc desc = search_in(&(test_image){640, 480, 1, NULL}, vks_model_faces(), 0);
    desc.min_height = 40;
    desc.max_height = 80;
    const vks_hog_layout *layout = NULL;
    vks_job *job = faces_job(&desc, &layout);
    assert_int_equal(layout->grid_count, 4 * 5);
    assert_true(layout->grids[0].box_height == 44 && layout->grids[19].box_height == 76);
    assert_false(layout->level_cap_reached);
    vks_job_destroy(job);
    desc.max_levels = 3;
    job = faces_job(&desc, &layout);
    assert_true(layout->level_count == 3 && layout->level_cap_reached);
    vks_job_destroy(job);
}

static void a_picture_smaller_than_the_window_has_no_boxes(void **state) {
    (void)state;
    static const vks_size sizes[] = {{1, 1}, {79, 200}, {200, 79}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        test_image image = image_noise(sizes[i].width, sizes[i].height, 3, 1);
        const vks_hog_desc desc = every_window_in(&image, vks_model_faces(), 0);
        vks_box_list *found = find_boxes(&desc, image.pixels);
        assert_true(found->count == 0 && found->hit_count == 0);
        free(found);
        image_free(&image);
    }
}

static void memory_is_bounded(void **state) {
    (void)state;
    vks_hog_desc desc = search_in(&(test_image){1920, 1080, 3, NULL}, vks_model_faces(), 0);
    assert_true(memory_of(&desc) + 1920 * 1080 * 4 <= 96 << 20);
    desc = search_in(&(test_image){8000, 4000, 3, NULL}, vks_model_faces(), 1);
    assert_true(memory_of(&desc) <= desc.memory_budget);
}

#define REFUSED_IF(change, status, words)                                                          \
    do {                                                                                           \
        vks_hog_desc desc = plain;                                                                 \
        change;                                                                                    \
        ASSERT_REFUSED(gpu_query(&desc.base), status, words);                                      \
    } while (0)

static void mistakes_are_named(void **state) {
    (void)state;
    const vks_hog_desc plain = search_in(&(test_image){1920, 1080, 1, NULL}, vks_model_faces(), 0);
    const vks_status invalid = VKS_INVALID_ARGUMENT;
    REFUSED_IF(desc.upsample[0] = 4, invalid, "upsampling 4 times makes 30750 x 17295");
    REFUSED_IF(desc.upsample[0] = 200, invalid, "upsample is 200");
    REFUSED_IF(desc.min_height = 5, invalid, "enlarge the frame more than 8 times");
    REFUSED_IF(desc.scale = 1.2, invalid, "scale does not apply to a dlib model");
    REFUSED_IF(desc.stride.width = 4, invalid, "stride does not apply");
    REFUSED_IF(desc.padding.height = 8, invalid, "padding does not apply");
    REFUSED_IF(desc.grouping = VKS_GROUP_OPENCV, invalid, "grouping does not apply");
    REFUSED_IF(desc.memory_budget = 3 << 20, VKS_UNSUPPORTED, "raise memory_budget");
    REFUSED_IF((desc.models[0] = vks_model_people(), desc.upsample[0] = 1), invalid,
               "upsample applies only to dlib models");
    void (*const others[])(vks_hog_desc *, size_t, const vks_model *) = {
        vks_hog_scores_defaults, vks_hog_describe_defaults, vks_hog_gradients_defaults};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        REFUSED_IF((others[i](&desc, sizeof desc, vks_model_faces()), desc.frame = plain.frame),
                   invalid, "a dlib model can only detect");
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(rounds_change_nothing),
                                       GPU_TEST(regions_and_layouts_change_nothing),
                                       GPU_TEST(a_turned_camera_frame_is_searched_upright),
                                       GPU_TEST(a_batch_has_each_frames_boxes),
                                       GPU_TEST(models_of_both_kinds_share_a_plan),
                                       GPU_TEST(a_detector_takes_the_model),
                                       GPU_TEST(heights_choose_the_levels),
                                       GPU_TEST(a_picture_smaller_than_the_window_has_no_boxes),
                                       GPU_TEST(memory_is_bounded),
                                       GPU_TEST(mistakes_are_named)};
    return RUN_GPU_TESTS(tests);
}
