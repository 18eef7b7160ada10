/* A detector gives what a job made for each frame would. The jobs are compared with OpenCV
 * elsewhere.
 */
#include "support/gpu.h"
#include "support/image.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <vksight/detector.h>

enum { PICTURES = 5 };

static test_image pictures[PICTURES];
static uint32_t plans_created;

static vks_hog_desc quick_search(void) {
    vks_hog_desc search;
    vks_hog_detect_defaults(&search, sizeof search, NULL);
    search.scale = 1.3;
    search.thresholds[0] = -3;
    return search;
}

static vks_detector_desc describe(const vks_hog_desc *search) {
    vks_detector_desc desc;
    vks_detector_defaults(&desc, sizeof desc, NULL);
    desc.runner = gpu_runner();
    desc.search = search;
    return desc;
}

static vks_detector *create(const vks_detector_desc *desc) {
    vks_detector *detector = NULL;
    ASSERT_OK(vks_detector_create(desc, &detector, &test_error));
    return detector;
}

static void assert_as_job(const vks_detections *found, vks_hog_desc search,
                          const test_image *image) {
    search.frame = image_frame(image);
    vks_job *job = gpu_job(&search.base);
    const vks_box_list *expected = gpu_run(job, image->pixels);
    assert_true(expected->count > 0);
    assert_int_equal(found->count, expected->count);
    assert_memory_equal(found->list, expected, sizeof *expected + found->count * sizeof(vks_box));
    assert_ptr_equal(found->boxes, vks_boxes(found->list));
    assert_int_equal(found->frame_size.width, image->width);
    vks_job_destroy(job);
}

static vks_status submit(vks_detector *detector, const test_image *image) {
    const vks_frame frame = image_frame(image);
    return vks_detector_submit(detector, &frame, image->pixels, &test_error);
}

static const vks_detections *collect(vks_detector *detector) {
    const vks_detections *found = NULL;
    ASSERT_OK(vks_detector_collect(detector, &found, &test_error));
    return found;
}

static void frames_of_any_size_come_back_in_order(void **state) {
    (void)state;
    static const size_t order[] = {0, 0, 0, 1, 4, 1, 2, 3, 0, 4, 4, 2};
    const vks_hog_desc search = quick_search();
    vks_detector_desc desc = describe(&search);
    desc.max_plans = 2;
    vks_detector *detector = create(&desc);
    for (size_t sent = 0, taken = 0; taken < COUNT_OF(order); taken++) {
        while (sent < COUNT_OF(order) && vks_detector_get_pending(detector) < 3)
            ASSERT_OK(submit(detector, &pictures[order[sent++]]));
        assert_as_job(collect(detector), search, &pictures[order[taken]]);
    }
    vks_detector_destroy(detector);
}

static void count_plans(void *user, vks_log_level level, const char *message) {
    plans_created += strstr(message, "created plan") != NULL;
    gpu_runner_desc().log(user, level, message);
}

static void the_plans_used_last_are_kept(void **state) {
    (void)state;
    static const size_t order[] = {0, 1, 0, 1, 0, 2, 0, 1};
    static const uint32_t created[] = {1, 2, 2, 2, 2, 3, 3, 4};
    const vks_hog_desc search = quick_search();
    vks_detector_desc desc = describe(&search);
    vks_runner_desc logged = gpu_runner_desc();
    logged.log = count_plans;
    ASSERT_OK(vks_runner_create(&logged, &desc.runner, &test_error));
    desc.max_plans = 2;
    vks_detector *detector = create(&desc);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        ASSERT_OK(submit(detector, &pictures[order[i]]));
        collect(detector);
        assert_int_equal(plans_created, created[i]);
    }
    vks_detector_destroy(detector);
    vks_runner_destroy(desc.runner);
}

static void reserved_memory_is_submitted_in_any_order(void **state) {
    (void)state;
    const vks_hog_desc search = quick_search();
    const vks_detector_desc desc = describe(&search);
    vks_detector *detector = create(&desc);
    vks_frame frames[3];
    void *pixels[3], *spare = NULL;
    for (size_t i = 0; i < 3; i++) {
        frames[i] = image_frame(&pictures[i]);
        ASSERT_OK(vks_detector_reserve(detector, &frames[i], &pixels[i], &test_error));
        memcpy(pixels[i], pictures[i].pixels, image_bytes(&pictures[i]));
    }
    ASSERT_REFUSED(vks_detector_reserve(detector, frames, &spare, &test_error),
                   VKS_INVALID_ARGUMENT, "frames_in_flight is 3");
    ASSERT_REFUSED(vks_detector_submit(detector, &frames[1], pixels[0], &test_error),
                   VKS_INVALID_ARGUMENT, "reserved for");
    vks_detector_release(detector, pixels[1]);
    ASSERT_OK(vks_detector_submit(detector, &frames[2], pixels[2], &test_error));
    ASSERT_OK(vks_detector_submit(detector, &frames[0], pixels[0], &test_error));
    ASSERT_OK(submit(detector, &pictures[3]));
    assert_as_job(collect(detector), search, &pictures[2]);
    assert_as_job(collect(detector), search, &pictures[0]);
    vks_detector_destroy(detector);
}

typedef struct filler {
    vks_detector *detector;
    const test_image *image;
    void *pixels;
} filler;

static void *reserve_and_fill(void *user) {
    filler *own = user;
    const vks_frame frame = image_frame(own->image);
    if (vks_detector_reserve(own->detector, &frame, &own->pixels, NULL) == VKS_OK)
        memcpy(own->pixels, own->image->pixels, image_bytes(own->image));
    return NULL;
}

static void other_threads_reserve_meanwhile(void **state) {
    (void)state;
    enum { THREADS = 12 };
    const vks_hog_desc search = quick_search();
    vks_detector_desc desc = describe(&search);
    desc.frames_in_flight = THREADS;
    desc.max_plans = 1;
    vks_detector *detector = create(&desc);
    filler fillers[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        fillers[i] = (filler){detector, &pictures[i % 2 ? 0 : i % PICTURES], NULL};
        assert_int_equal(pthread_create(&threads[i], NULL, reserve_and_fill, &fillers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        const vks_frame frame = image_frame(fillers[i].image);
        ASSERT_OK(vks_detector_submit(detector, &frame, fillers[i].pixels, &test_error));
        assert_as_job(collect(detector), search, fillers[i].image);
    }
    vks_detector_destroy(detector);
}

/* Linear interpolation to twice the width. The samples are multiples of 4, so it is exact. */
static test_image twice_as_wide(const test_image *image) {
    test_image wide = image_create(2 * image->width, image->height, image->channels);
    for (int32_t y = 0; y < wide.height; y++)
        for (int32_t x = 0; x < wide.width; x++) {
            const int32_t beside = x == 0 || x == wide.width - 1 ? x / 2 : x / 2 + x % 2 * 2 - 1;
            for (int32_t i = 0; i < wide.channels; i++)
                image_at(&wide, x, y)[i] =
                    (uint8_t)((3 * image_at(image, x / 2, y)[i] + image_at(image, beside, y)[i]) /
                              4);
        }
    return wide;
}

static void assert_as_stretched(const vks_detections *found, vks_hog_desc search,
                                const test_image *wide) {
    search.frame = image_frame(wide);
    search.roi.x *= 2;
    search.roi.width *= 2;
    vks_job *job = gpu_job(&search.base);
    const vks_box_list *expected = gpu_run(job, wide->pixels);
    assert_true(expected->count > 0 && found->count == expected->count);
    assert_true(found->frame_size.width == wide->width / 2 && found->reduced_size.width == 0);
    for (uint32_t i = 0; i < found->count; i++) {
        const vks_box *box = &found->boxes[i], *shown = &vks_boxes(expected)[i];
        assert_true(box->score == shown->score && box->y == shown->y);
        assert_true(abs(2 * box->x - shown->x) <= 1 && abs(2 * box->width - shown->width) <= 1);
    }
    vks_job_destroy(job);
}

static void wide_pixels_are_searched_as_displayed(void **state) {
    (void)state;
    test_image stored = image_crop(&pictures[1], (vks_rect){0, 0, 70, 170});
    for (size_t i = 0; i < image_bytes(&stored); i++)
        stored.pixels[i] &= 0xFC;
    test_image wide = twice_as_wide(&stored), turned = image_turn_clockwise(&stored);
    vks_hog_desc search = quick_search();
    search.roi = (vks_rect){4, 8, 60, 160};
    const vks_detector_desc desc = describe(&search);
    vks_detector *detector = create(&desc);
    ASSERT_REFUSED(vks_detector_set_pixel_aspect(detector, 0, &test_error), VKS_INVALID_ARGUMENT,
                   "aspect is 0");
    ASSERT_OK(vks_detector_set_pixel_aspect(detector, 2, &test_error));
    filler reserved = {detector, &stored, NULL};
    vks_frame frame = image_frame(&stored);
    reserve_and_fill(&reserved);
    ASSERT_OK(vks_detector_submit(detector, &frame, reserved.pixels, &test_error));

    frame = image_frame(&turned);
    frame.rotation = 270;
    ASSERT_OK(vks_detector_set_pixel_aspect(detector, 0.5, &test_error));
    ASSERT_OK(vks_detector_submit(detector, &frame, turned.pixels, &test_error));
    ASSERT_OK(vks_detector_set_pixel_aspect(detector, 1.019, &test_error));
    ASSERT_OK(submit(detector, &pictures[0]));
    assert_as_stretched(collect(detector), search, &wide);
    assert_as_stretched(collect(detector), search, &wide);
    assert_as_job(collect(detector), search, &pictures[0]);
    vks_detector_destroy(detector);
    image_free(&stored);
    image_free(&wide);
    image_free(&turned);
}

/* 48 megapixels as a camera gives them, with a photograph in the last corner. */
static void a_frame_too_large_for_the_device_is_reduced(void **state) {
    (void)state;
    enum { WIDTH = 8000, HEIGHT = 6000, ZOOM = 2 };
    const test_image *person = &pictures[0];
    const vks_frame frame = {.width = WIDTH, .height = HEIGHT, .format = VKS_FORMAT_NV12};
    vks_hog_desc search = quick_search();
    search.scale = 1.05;
    vks_detector_desc desc = describe(&search);
    vks_detector *detector = create(&desc);
    ASSERT_OK(submit(detector, person));
    const vks_box small = collect(detector)->boxes[0];
    vks_detector_destroy(detector);

    const vks_rect roi = {WIDTH - ZOOM * person->width, HEIGHT - ZOOM * person->height,
                          ZOOM * person->width, ZOOM * person->height};
    search.roi = roi;
    search.min_height = ZOOM * 104;
    vks_runner_desc floor = gpu_runner_desc();
    floor.portable_floor = true;
    ASSERT_OK(vks_runner_create(&floor, &desc.runner, &test_error));
    detector = create(&desc);
    void *pixels = NULL;
    ASSERT_OK(vks_detector_reserve(detector, &frame, &pixels, &test_error));
    memset(pixels, 128, (size_t)WIDTH * HEIGHT * 3 / 2);
    for (int32_t y = 0; y < roi.height; y++)
        for (int32_t x = 0; x < roi.width; x++)
            ((uint8_t *)pixels)[(roi.y + y) * WIDTH + roi.x + x] =
                *image_at(person, x / ZOOM, y / ZOOM);
    const vks_detections *found = NULL;
    ASSERT_OK(vks_detector_run(detector, &frame, pixels, &found, &test_error));
    assert_int_equal(found->frame_size.width, WIDTH);
    assert_int_equal(found->reduced_size.width, (int32_t)sqrt((32 << 20) * 4.0 / 3));
    const vks_box *box = found->boxes;
    /* One step of a window, at that size. */
    const int32_t step = ZOOM * small.height / 13;
    assert_true(abs(box->x - roi.x - ZOOM * small.x) <= step);
    assert_true(abs(box->y - roi.y - ZOOM * small.y) <= step);
    assert_true(abs(box->height - ZOOM * small.height) <= step);
    vks_detector_destroy(detector);
    vks_runner_destroy(desc.runner);
}

static void a_frame_with_too_many_hits_runs_again(void **state) {
    (void)state;
    vks_hog_desc cramped = quick_search();
    cramped.max_hits = 2;
    vks_detector_desc desc = describe(&cramped);
    vks_detector *plain = create(&desc);
    ASSERT_OK(submit(plain, &pictures[0]));
    const vks_detections *found = collect(plain);
    assert_true(found->list->truncated && found->hit_limit == 2);
    vks_detector_destroy(plain);

    desc.retry_hits = UINT32_MAX;
    vks_detector *detector = create(&desc);
    for (size_t i = 0; i < 3; i++)
        ASSERT_OK(submit(detector, &pictures[i / 2]));
    for (size_t i = 0; i < 3; i++)
        assert_as_job(collect(detector), quick_search(), &pictures[i / 2]);
    vks_detector_destroy(detector);
}

static void the_model_may_go_first(void **state) {
    (void)state;
    vks_model *copy = NULL;
    ASSERT_OK(vks_model_create(vks_model_get_desc(vks_model_people()), &copy, &test_error));
    vks_hog_desc search = quick_search();
    search.models[0] = copy;
    const vks_detector_desc desc = describe(&search);
    vks_detector *detector = create(&desc);
    vks_model_destroy(copy);
    ASSERT_OK(submit(detector, &pictures[0]));
    assert_as_job(collect(detector), quick_search(), &pictures[0]);
    vks_detector_destroy(detector);
}

static void mistakes_leave_the_detector_usable(void **state) {
    (void)state;
    vks_hog_desc search = quick_search();
    const vks_detector_desc desc = describe(&search);
    vks_detector *detector = NULL;
    search.scale = 0.5;
    ASSERT_REFUSED(vks_detector_create(&desc, &detector, &test_error), VKS_INVALID_ARGUMENT,
                   "scale is 0.5");
    vks_hog_scores_defaults(&search, sizeof search, NULL);
    ASSERT_REFUSED(vks_detector_create(&desc, &detector, &test_error), VKS_INVALID_ARGUMENT,
                   "not a detection");
    search = quick_search();
    detector = create(&desc);
    const vks_detections *found = NULL;
    const vks_frame frame = image_frame(pictures), empty = {.format = VKS_FORMAT_GREY8};
    ASSERT_REFUSED(vks_detector_collect(detector, &found, &test_error), VKS_INVALID_ARGUMENT,
                   "no frame");
    ASSERT_REFUSED(vks_detector_run(detector, &empty, "", &found, &test_error),
                   VKS_INVALID_ARGUMENT, "the frame is 0 x 0");
    ASSERT_OK(submit(detector, pictures));
    ASSERT_REFUSED(vks_detector_run(detector, &frame, pictures->pixels, &found, &test_error),
                   VKS_INVALID_ARGUMENT, "collect them first");
    assert_as_job(collect(detector), search, pictures);
    vks_detector_destroy(detector);
}

int main(void) {
    for (int32_t i = 0; i < PICTURES; i++)
        pictures[i] = image_load_part(i % 2 ? COLOUR_PHOTO : GREY_PHOTO,
                                      (vks_rect){0, 0, 120 + 5 * i, 190 - 3 * i});
    const struct CMUnitTest tests[] = {GPU_TEST(frames_of_any_size_come_back_in_order),
                                       GPU_TEST(the_plans_used_last_are_kept),
                                       GPU_TEST(reserved_memory_is_submitted_in_any_order),
                                       GPU_TEST(other_threads_reserve_meanwhile),
                                       GPU_TEST(wide_pixels_are_searched_as_displayed),
                                       GPU_TEST(a_frame_too_large_for_the_device_is_reduced),
                                       GPU_TEST(a_frame_with_too_many_hits_runs_again),
                                       GPU_TEST(the_model_may_go_first),
                                       GPU_TEST(mistakes_leave_the_detector_usable)};
    const int status = RUN_GPU_TESTS(tests);
    for (size_t i = 0; i < PICTURES; i++)
        image_free(&pictures[i]);
    return status;
}
