/* A follower on a photograph that slides by a known amount in each frame. */
#include "support/gpu.h"
#include "support/image.h"

#include <stdlib.h>
#include <vksight/follower.h>

enum { STEP = 2 };

static vks_follower *create(uint32_t every) {
    vks_hog_desc search;
    vks_hog_detect_defaults(&search, sizeof search, NULL);
    search.model_range = false; /* Enlarging would only slow the test. */
    search.scale = 1.1;
    vks_detector_desc detector;
    vks_detector_defaults(&detector, sizeof detector, NULL);
    detector.runner = gpu_runner();
    detector.search = &search;
    vks_follower_desc desc;
    vks_follower_defaults(&desc, sizeof desc);
    desc.detector = &detector;
    desc.every = every;
    vks_follower *follower = NULL;
    ASSERT_OK(vks_follower_create(&desc, &follower, &test_error));
    return follower;
}

/* The photograph, moved left by `shift`, and `extra` pixels wider than it is. */
static const vks_tracking *follow(vks_follower *follower, int32_t shift, int32_t extra) {
    test_image photo = image_load(GREY_PHOTO);
    test_image image = image_crop(&photo, (vks_rect){shift, 0, photo.width + extra, photo.height});
    const vks_frame frame = image_frame(&image);
    const vks_tracking *tracking = NULL;
    ASSERT_OK(vks_follower_run(follower, &frame, image.pixels, &tracking, &test_error));
    image_free(&image);
    image_free(&photo);
    assert_int_equal(tracking->count, 1);
    return tracking;
}

static void a_track_moves_with_the_picture(void **state) {
    (void)state;
    vks_follower *follower = create(4);
    const vks_box first = follow(follower, 0, 0)->tracks[0].box;
    for (int32_t i = 1; i < 5; i++) {
        const vks_tracking *now = follow(follower, STEP * i, 0);
        assert_int_equal(now->tracks[0].id, 1);
        assert_int_equal(now->detections != NULL, i == 4);
        if (i < 4)
            assert_true(abs(now->tracks[0].box.x - (first.x - STEP * i)) <= 1);
    }
    vks_follower_destroy(follower);
}

static void only_a_usable_frame_of_another_size_ends_the_tracks(void **state) {
    (void)state;
    vks_follower *follower = create(5);
    assert_int_equal(follow(follower, 0, 0)->tracks[0].id, 1);
    const vks_tracking *tracking = NULL;
    ASSERT_REFUSED(vks_follower_run(follower, &(vks_frame){0}, "", &tracking, &test_error),
                   VKS_INVALID_ARGUMENT, "the frame is 0 x 0");
    ASSERT_REFUSED(vks_follower_collect(follower, &tracking, &test_error), VKS_INVALID_ARGUMENT,
                   "no frame");
    assert_int_equal(follow(follower, 0, 0)->tracks[0].id, 1);
    assert_int_equal(follow(follower, 0, 8)->tracks[0].id, 2);
    vks_follower_destroy(follower);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_track_moves_with_the_picture),
        GPU_TEST(only_a_usable_frame_of_another_size_ends_the_tracks)};
    return RUN_GPU_TESTS(tests);
}
