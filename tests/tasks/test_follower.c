/* A follower on a photograph that slides by a known amount in each frame. */
#include "support/gpu.h"
#include "support/image.h"

#include <math.h>
#include <stdlib.h>
#include <vksight/follower.h>

enum { STEP = 2, RATE = 10, PERSON_RIGHT = 84 };

static vks_hog_desc quick_search(void) {
    vks_hog_desc search;
    vks_hog_detect_defaults(&search, sizeof search, NULL);
    search.model_range = false; /* Enlarging would only slow the test. */
    search.scale = 1.1;
    return search;
}

static vks_follower *create_for(vks_hog_desc search, uint32_t every, bool counts_frames) {
    vks_detector_desc detector;
    vks_detector_defaults(&detector, sizeof detector, NULL);
    detector.runner = gpu_runner();
    detector.search = &search;
    vks_tracker_desc tracker;
    vks_tracker_defaults(&tracker, sizeof tracker);
    vks_follower_desc desc;
    vks_follower_defaults(&desc, sizeof desc);
    desc.detector = &detector;
    desc.frame_tracker = counts_frames ? &tracker : NULL;
    desc.every = every;
    vks_follower *follower = NULL;
    ASSERT_OK(vks_follower_create(&desc, &follower, &test_error));
    return follower;
}

static vks_follower *create(uint32_t every, bool counts_frames) {
    return create_for(quick_search(), every, counts_frames);
}

typedef struct view {
    int32_t shift; /* To the left. */
    bool smaller;  /* By a quarter. */
    bool
        elsewhere; /* The person's mirror image stands in their place, before another background. */
} view;

static test_image paint(view seen) {
    test_image photo = image_load(GREY_PHOTO), other = image_load(COLOUR_PHOTO);
    const int32_t quarters = 4 - seen.smaller;
    const test_image image =
        image_create(photo.width * quarters / 4, photo.height * quarters / 4, 1);
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            const int32_t row = y * 4 / quarters,
                          column = (x * 4 / quarters + seen.shift) % photo.width;
            const uint8_t *from = image_at(&photo, column, row);
            if (seen.elsewhere)
                from = column < PERSON_RIGHT
                           ? image_at(&photo, PERSON_RIGHT - column, row)
                           : image_at(&other, column % other.width, row % other.height);
            *image_at(&image, x, y) = *from;
        }
    }
    image_free(&other);
    image_free(&photo);
    return image;
}

/* Returns the one track. */
static vks_timed_track follow(vks_follower *follower, int32_t index, view seen, bool searched) {
    test_image image = paint(seen);
    const vks_frame frame = image_frame(&image);
    const vks_tracking *now = NULL;
    ASSERT_OK(
        vks_follower_run(follower, (double)index / RATE, &frame, image.pixels, &now, &test_error));
    image_free(&image);
    assert_int_equal(now->count, 1);
    assert_int_equal(now->detections != NULL, searched);
    for (uint32_t i = 0; now->detections && i < now->detections->count; i++)
        assert_true(now->detections->boxes[i].score >= 0.5F);
    return now->tracks[0];
}

static void a_track_moves_with_the_picture_between_searches(void **state) {
    (void)state;
    for (int counts_frames = 0; counts_frames < 2; counts_frames++) {
        vks_follower *follower = create(4, counts_frames);
        const vks_box first = follow(follower, 0, (view){0}, true).box;
        for (int32_t i = 1; i < 4; i++) {
            const vks_timed_track track = follow(follower, i, (view){.shift = STEP * i}, false);
            assert_true(abs(track.box.x - (first.x - STEP * i)) <= 1);
            assert_true(fabsf(track.velocity_x + (counts_frames ? 0 : STEP * RATE)) <= 1);
        }
        assert_int_equal(follow(follower, 4, (view){.shift = STEP * 4}, true).id, 1);
        vks_follower_destroy(follower);
    }
}

static void only_a_timed_track_survives_a_change_of_size(void **state) {
    (void)state;
    for (int counts_frames = 0; counts_frames < 2; counts_frames++) {
        vks_follower *follower = create(5, counts_frames);
        const vks_timed_track first = follow(follower, 0, (view){0}, true),
                              then = follow(follower, 1, (view){.smaller = true}, counts_frames);
        assert_int_equal(then.id, 1 + counts_frames);
        assert_true(fabsf(then.height / first.height - 0.75F) < 0.1F);
        vks_follower_destroy(follower);
    }
}

static void a_cut_ends_the_tracks_whether_seen_or_told(void **state) {
    (void)state;
    for (int counts_frames = 0; counts_frames < 2; counts_frames++) {
        vks_follower *follower = create(100, counts_frames);
        assert_int_equal(follow(follower, 0, (view){0}, true).id, 1);
        assert_int_equal(follow(follower, 1, (view){.elsewhere = true}, true).id, 2);
        assert_int_equal(follow(follower, 2, (view){.elsewhere = true}, false).id, 2);
        vks_follower_cut(follower);
        assert_int_equal(follow(follower, 0, (view){.elsewhere = true}, true).id, 3);
        vks_follower_destroy(follower);
    }
}

static void a_further_model_counts_from_its_own_threshold(void **state) {
    (void)state;
    vks_hog_desc search = quick_search();
    vks_follower *alone = create_for(search, 0, false);
    search.thresholds[0] = 20;
    ASSERT_OK(vks_hog_add_model(&search, vks_model_people(), &test_error));
    vks_follower *second = create_for(search, 0, false);
    const vks_box expected = follow(alone, 0, (view){0}, true).box,
                  actual = follow(second, 0, (view){0}, true).box;
    assert_int_equal(actual.model, 1);
    assert_floats_close("the score", &actual.score, &expected.score, 1, 1e-4);
    vks_follower_destroy(second);
    vks_follower_destroy(alone);
}

static void a_refused_frame_leaves_the_tracks(void **state) {
    (void)state;
    vks_follower *follower = create(0, false);
    assert_int_equal(follow(follower, RATE, (view){0}, true).id, 1);
    const vks_frame dot = {.width = 1, .height = 1, .format = VKS_FORMAT_GREY8};
    const vks_tracking *tracking = NULL;
    ASSERT_REFUSED(vks_follower_run(follower, 2, &(vks_frame){0}, "", &tracking, &test_error),
                   VKS_INVALID_ARGUMENT, "the frame is 0 x 0");
    ASSERT_REFUSED(vks_follower_run(follower, 0.5, &dot, "", &tracking, &test_error),
                   VKS_INVALID_ARGUMENT, "time is 0.5, but the last picture's was 1");
    ASSERT_REFUSED(vks_follower_run(follower, NAN, &dot, "", &tracking, &test_error),
                   VKS_INVALID_ARGUMENT, "time is nan");
    ASSERT_REFUSED(vks_follower_collect(follower, &tracking, &test_error), VKS_INVALID_ARGUMENT,
                   "no frame");
    assert_int_equal(follow(follower, RATE + 1, (view){0}, true).id, 1);
    ASSERT_OK(vks_follower_run(follower, 2, &dot, "", &tracking, &test_error));
    vks_follower_destroy(follower);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(a_track_moves_with_the_picture_between_searches),
                                       GPU_TEST(only_a_timed_track_survives_a_change_of_size),
                                       GPU_TEST(a_cut_ends_the_tracks_whether_seen_or_told),
                                       GPU_TEST(a_further_model_counts_from_its_own_threshold),
                                       GPU_TEST(a_refused_frame_leaves_the_tracks)};
    return RUN_GPU_TESTS(tests);
}
