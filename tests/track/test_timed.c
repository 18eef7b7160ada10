/* The timed tracker, on boxes that are made up here. */
#include "support/random.h"
#include "track/timed.h"

#include <math.h>
#include <stdlib.h>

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
                                 person(800, i ? -3.5F : SURE)};
        const vks_tracking *now = see(tracker, i / 10.0, boxes, COUNT_OF(boxes));
        assert_int_equal(timed_track_with(now, 1)->detections, i + 1);
        if (i >= 10)
            assert_int_equal(now->count, 1);
    }
    vks_timed_tracker_destroy(tracker);
}

/* The person stands still, and so gets no credit for moving. */
static void a_box_just_below_the_threshold_keeps_a_known_object_listed(void **state) {
    (void)state;
    vks_timed_tracker *tracker = create_timed(timed_desc());
    for (int i = 0; i < 100; i++)
        timed_track_with(see_one(tracker, i / 10.0, 100, i ? -0.4F : SURE), 1);
    vks_timed_tracker_destroy(tracker);
}

static void a_box_below_the_models_threshold_is_listed_only_if_it_repeats(void **state) {
    (void)state;
    vks_timed_tracker_desc desc;
    vks_timed_tracker_defaults(&desc, sizeof desc, vks_model_pedestrians());
    vks_timed_tracker *tracker = create_timed(desc);
    const float score = vks_model_get_desc(vks_model_pedestrians())->threshold - 0.1F;
    see(tracker, 0, NULL, 0);
    assert_int_equal(see_one(tracker, 0.1, 700, score)->count, 0);
    for (int i = 2; i < 10; i++)
        see_one(tracker, i / 10.0, 100, score);
    assert_int_equal(see_one(tracker, 1, 100, score)->count, 1);
    assert_int_equal(timed_track_with(predict(tracker, 1, frame), 1)->box.x, 100);
    vks_timed_tracker_destroy(tracker);
}

static void assert_at(const vks_tracking *now, uint32_t id, double x) {
    assert_in_range(lrint(fabs(timed_track_with(now, id)->x - x)), 0, 8);
}

/* One is hidden while they overlap, for 0.4 s, and stays listed. */
static void two_cross_alike_at_any_rate(void **state) {
    (void)state;
    for (int rate = 8; rate <= 128; rate *= 2) {
        vks_timed_tracker *tracker = create_timed(timed_desc());
        for (int i = 0; i <= 4 * rate; i++) {
            const double time = (double)i / rate, x[] = {200 + 80 * time, 480 - 60 * time};
            const vks_box boxes[] = {person(x[0], SURE), person(x[1], SURE)};
            const vks_tracking *now = see(tracker, time, boxes, fabs(x[0] - x[1]) < 28 ? 1 : 2);
            assert_int_equal(now->count, 2);
            assert_at(now, 1, x[0]);
            assert_at(now, 2, x[1]);
        }
        vks_timed_tracker_destroy(tracker);
    }
}

/* Motion alone would take them through each other. */
static void colours_tell_two_who_meet_unseen_and_turn_back(void **state) {
    (void)state;
    const uint8_t signatures[2][VKS_SIGNATURE_SIZE] = {{255}, {0, 255}};
    vks_timed_tracker *tracker = create_timed(timed_desc());
    for (int i = 0; i <= 60; i++) {
        const double apart = 5 * abs(i - 30), time = i / 10.0;
        const vks_box boxes[] = {person(400 - apart, SURE), person(400 + apart, SURE)};
        ASSERT_OK(vks_timed_tracker_update(tracker, time, frame, boxes, abs(i - 30) < 6 ? 0 : 2,
                                           signatures, &test_error));
    }
    assert_at(predict(tracker, 6, frame), 1, 250);
    assert_at(predict(tracker, 6, frame), 2, 550);
    vks_timed_tracker_destroy(tracker);
}

static void an_id_lasts_for_max_unseen(void **state) {
    (void)state;
    for (int gap = 29; gap <= 31; gap += 2) {
        vks_timed_tracker *tracker = create_timed(timed_desc());
        for (int i = -20; i <= 0; i++)
            see_one(tracker, i / 10.0, 300, SURE);
        for (int i = 1; i < gap; i++)
            if (see(tracker, i / 10.0, NULL, 0)->count)
                assert_in_range(i, 1, 10);
        assert_at(see_one(tracker, gap / 10.0, 300, SURE), gap < 30 ? 1 : 2, 300);
        vks_timed_tracker_destroy(tracker);
    }
}

/* Each jerk takes them most of the way to their neighbours' places. */
static void ids_survive_a_jerk_of_the_camera_whether_told_or_seen(void **state) {
    (void)state;
    for (int told = 0; told < 2; told++) {
        vks_timed_tracker *tracker = create_timed(timed_desc());
        double pan = 0;
        for (int i = 0; i < 60; i++) {
            const double jerk = i % 20 == 19 ? 110 : 0, time = i / 30.0;
            pan += jerk;
            if (told)
                ASSERT_OK(vks_timed_tracker_move_camera(tracker, time, jerk / frame.width, 0, 1,
                                                        &test_error));
            const vks_box boxes[] = {person(100 + pan, SURE), person(220 + pan, SURE),
                                     person(400 + pan, SURE)};
            const vks_tracking *now = see(tracker, time, boxes, COUNT_OF(boxes));
            assert_int_equal(now->count, COUNT_OF(boxes));
            for (uint32_t j = 0; j < COUNT_OF(boxes); j++)
                assert_at(now, j + 1, boxes[j].x);
        }
        vks_timed_tracker_destroy(tracker);
    }
}

static void a_wider_window_may_stretch_the_view_or_show_more(void **state) {
    (void)state;
    const vks_size wider = {1500, 400};
    const vks_box after[] = {{150, 100, 60, 100, .score = SURE}, person(350, SURE)};
    for (size_t i = 0; i < COUNT_OF(after); i++) {
        vks_timed_tracker *tracker = create_timed(timed_desc());
        for (int step = -10; step < 0; step++)
            see_one(tracker, step / 30.0, 100, SURE);
        ASSERT_OK(vks_timed_tracker_update(tracker, 0, wider, &after[i], 1, NULL, &test_error));
        assert_int_equal(predict(tracker, 0, wider)->count, 1);
        assert_int_equal(timed_track_with(predict(tracker, 0, wider), 1)->detections, 11);
        vks_timed_tracker_destroy(tracker);
    }
}

/* One of the new people stands where an old one stood. */
static void boxes_that_all_change_at_once_are_a_cut(void **state) {
    (void)state;
    vks_timed_tracker *tracker = create_timed(timed_desc());
    const vks_box before[] = {person(100, SURE), person(200, SURE), person(330, SURE),
                              person(500, SURE)},
                  after[] = {person(100, SURE), person(700, SURE), person(900, SURE)};
    for (int i = 0; i < 10; i++)
        see(tracker, i / 10.0, before, COUNT_OF(before));
    const vks_tracking *now = see(tracker, 1, after, COUNT_OF(after));
    assert_int_equal(now->count, COUNT_OF(after));
    assert_at(now, COUNT_OF(before) + 1, 100);
    vks_timed_tracker_destroy(tracker);
}

static void models_stay_apart_and_a_full_tracker_says_so(void **state) {
    (void)state;
    vks_timed_tracker_desc desc = timed_desc();
    desc.max_tracks = 2;
    vks_timed_tracker *tracker = create_timed(desc);
    vks_box boxes[] = {person(100, SURE), person(102, SURE), person(500, SURE)};
    assert_int_equal(see(tracker, 0, boxes, 2)->count, 1);
    boxes[0].model = 1;
    const vks_tracking *now = see(tracker, 0.1, boxes, 2);
    assert_int_equal(timed_track_with(now, 2)->box.model, 1);
    assert_false(now->truncated);
    now = see(tracker, 0.2, boxes, 3);
    assert_int_equal(now->count, 2);
    assert_true(now->truncated);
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

/* From 1 to INT32_MAX, with all orders of magnitude alike. */
static int32_t any_length(test_random *random) {
    return 1 + (int32_t)(random_bits(random) % (INT32_MAX - 1) >> random_between(random, 0, 30));
}

static void wild_input_gives_finite_tracks_inside_the_frame(void **state) {
    (void)state;
    test_random random = {1};
    vks_timed_tracker *tracker = create_timed(timed_desc());
    vks_size size = frame;
    double time = -100;
    uint32_t listed = 0;
    for (int step = 0; step < 20000; step++) {
        time += (any_length(&random) - 1) * 1e-9;
        if (step % 7 == 0)
            size = (vks_size){any_length(&random), any_length(&random)};
        for (int i = 0; i < (step % 500 ? step % 3 : 400); i++)
            ASSERT_OK(vks_timed_tracker_move_camera(tracker, time,
                                                    step % 2 ? random_signed(&random) : 0, 0,
                                                    step % 5 ? 0.1 : 10, &test_error));
        vks_box boxes[8];
        for (size_t i = 0; i < COUNT_OF(boxes); i++)
            boxes[i] = (vks_box){any_length(&random) - 9, any_length(&random) - 9,
                                 any_length(&random) - 1, any_length(&random) - 1,
                                 .score = random_signed(&random) * (float)any_length(&random)};
        ASSERT_OK(vks_timed_tracker_update(tracker, time, size, boxes, COUNT_OF(boxes), NULL,
                                           &test_error));
        const vks_tracking *now = predict(tracker, time + 0.1 * random_signed(&random), frame);
        for (const vks_timed_track *at = now->tracks; at < now->tracks + now->count; at++) {
            assert_true(isfinite(at->x + at->y + at->width + at->height + at->velocity_x));
            assert_true(at->width > 0 && at->height > 0);
            assert_in_range(at->box.x + at->box.width, 1, frame.width);
        }
        listed += now->count;
    }
    assert_true(listed > 1000);
    vks_timed_tracker_destroy(tracker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(velocity_and_prediction_follow_uneven_times_at_any_size),
        cmocka_unit_test(weak_boxes_continue_a_track_but_begin_none),
        cmocka_unit_test(a_box_just_below_the_threshold_keeps_a_known_object_listed),
        cmocka_unit_test(a_box_below_the_models_threshold_is_listed_only_if_it_repeats),
        cmocka_unit_test(two_cross_alike_at_any_rate),
        cmocka_unit_test(colours_tell_two_who_meet_unseen_and_turn_back),
        cmocka_unit_test(an_id_lasts_for_max_unseen),
        cmocka_unit_test(ids_survive_a_jerk_of_the_camera_whether_told_or_seen),
        cmocka_unit_test(a_wider_window_may_stretch_the_view_or_show_more),
        cmocka_unit_test(boxes_that_all_change_at_once_are_a_cut),
        cmocka_unit_test(models_stay_apart_and_a_full_tracker_says_so),
        cmocka_unit_test(a_told_cut_ends_the_tracks_and_outdates_late_pictures),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
        cmocka_unit_test(wild_input_gives_finite_tracks_inside_the_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
