/* The timed tracker, on boxes that are made up here. */
#include "track/timed.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const vks_size frame = {1000, 400};

static vks_box person(double x, float score) {
    return (vks_box){(int32_t)lrint(x), 100, 40, 100, .score = score};
}

/* Returns the tracks at the time of the picture. */
static const vks_tracking *see(vks_timed_tracker *tracker, double time, const vks_box *boxes,
                               uint32_t count) {
    ASSERT_OK(vks_timed_tracker_update(tracker, time, frame, boxes, count, NULL, &test_error));
    return predict(tracker, time, frame);
}

static const vks_tracking *see_one(vks_timed_tracker *tracker, double time, double x, float score) {
    const vks_box box = person(x, score);
    return see(tracker, time, &box, 1);
}

static void velocity_and_prediction_follow_uneven_times_at_any_size(void **state) {
    (void)state;
    vks_timed_tracker *tracker = create_timed(timed_desc());
    const double times[] = {0, 0.02, 0.25, 0.25, 0.3, 0.7, 0.74, 1};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_int_equal(see_one(tracker, 1e9 + times[i], 100 + 100 * times[i], SURE)->count, 1);
    const vks_timed_track *track =
        timed_track_with(predict(tracker, 1e9 + 1.5, (vks_size){500, 800}), 1);
    const float expected[] = {125, 200, 20, 200, 50, 0, 0.5F},
                actual[] = {track->x,          track->y,          track->width, track->height,
                            track->velocity_x, track->velocity_y, track->unseen};
    assert_floats_close("the track", actual, expected, COUNT_OF(expected), 0.4);
    assert_int_equal(track->box.x, 125);
    assert_int_equal(track->detections, COUNT_OF(times));
    assert_int_equal(predict(tracker, 1e9 + 4.1, frame)->count, 0);
    assert_in_range(timed_track_with(predict(tracker, 1e9 + 0.5, frame), 1)->box.x, 149, 151);
    vks_timed_tracker_destroy(tracker);
}

static void weak_boxes_continue_a_track_but_begin_none(void **state) {
    (void)state;
    vks_timed_tracker *tracker = create_timed(timed_desc());
    for (int i = 0; i < 50; i++) {
        const vks_box boxes[] = {person(100 + 5 * i, i % 20 < 10 ? SURE : WEAK), person(700, WEAK),
                                 person(800, i ? -2.5F : SURE)};
        const vks_tracking *now = see(tracker, i / 10.0, boxes, COUNT_OF(boxes));
        assert_int_equal(timed_track_with(now, 1)->detections, i + 1);
        if (i >= 5)
            assert_int_equal(now->count, 1);
    }
    vks_timed_tracker_destroy(tracker);
}

static void a_told_cut_ends_the_tracks_and_outdates_late_pictures(void **state) {
    (void)state;
    vks_timed_tracker *tracker = create_timed(timed_desc());
    timed_track_with(see_one(tracker, 10, 100, SURE), 1);
    ASSERT_OK(vks_timed_tracker_cut(tracker, 10.2, &test_error));
    assert_int_equal(see_one(tracker, 10.1, 100, SURE)->count, 0);
    timed_track_with(see_one(tracker, 10.2, 100, SURE), 2);
    ASSERT_OK(vks_timed_tracker_cut(tracker, 0, &test_error));
    timed_track_with(see_one(tracker, 0, 100, SURE), 3);
    vks_timed_tracker_destroy(tracker);
}

#define REFUSED(call, words) ASSERT_REFUSED(call, VKS_INVALID_ARGUMENT, words)

static void bad_input_is_refused_and_changes_nothing(void **state) {
    (void)state;
    vks_timed_tracker *tracker = create_timed(timed_desc());
    const vks_timed_track before = see_one(tracker, 2, 100, SURE)->tracks[0];
    const vks_tracking *now = NULL;
    vks_error *error = &test_error;
    const float wild[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        const vks_box boxes[] = {person(110, SURE), person(300, wild[i])};
        REFUSED(vks_timed_tracker_update(tracker, 3, frame, boxes, 2, NULL, error), "detection 1");
        REFUSED(vks_timed_tracker_update(tracker, wild[i], frame, boxes, 1, NULL, error), "time");
        REFUSED(vks_timed_tracker_predict(tracker, wild[i], frame, &now, error), "time");
        REFUSED(vks_timed_tracker_cut(tracker, wild[i], error), "time");
        REFUSED(vks_timed_tracker_move_camera(tracker, 3, wild[i], 0, 1, error), "right");
        REFUSED(vks_timed_tracker_move_camera(tracker, 3, 0, wild[i], 1, error), "down");
        REFUSED(vks_timed_tracker_move_camera(tracker, 3, 0, 0, wild[i], error), "zoom");
        vks_timed_tracker *other = NULL;
        vks_timed_tracker_desc desc = timed_desc();
        desc.threshold = wild[i];
        REFUSED(vks_timed_tracker_create(&desc, &other, error), "threshold");
        desc = timed_desc();
        desc.max_unseen = wild[i];
        REFUSED(vks_timed_tracker_create(&desc, &other, error), "max_unseen");
    }
    REFUSED(vks_timed_tracker_update(tracker, 1.9, frame, NULL, 0, NULL, error),
            "time is 1.9, but the last picture's was 2");
    REFUSED(vks_timed_tracker_move_camera(tracker, 1.9, 0, 0, 1, error), "backwards");
    REFUSED(vks_timed_tracker_update(tracker, 3, frame, NULL, 1, NULL, error), "boxes is NULL");
    REFUSED(vks_timed_tracker_update(tracker, 3, (vks_size){0}, NULL, 0, NULL, error), "0 x 0");
    REFUSED(vks_timed_tracker_predict(tracker, 3, (vks_size){0}, &now, error), "0 x 0");
    assert_memory_equal(predict(tracker, 2, frame)->tracks, &before, sizeof before);
    assert_int_equal(see_one(tracker, 2.1, 105, SURE)->tracks[0].detections, 2);
    vks_timed_tracker_destroy(tracker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(velocity_and_prediction_follow_uneven_times_at_any_size),
        cmocka_unit_test(weak_boxes_continue_a_track_but_begin_none),
        cmocka_unit_test(a_told_cut_ends_the_tracks_and_outdates_late_pictures),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
