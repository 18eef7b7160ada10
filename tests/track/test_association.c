/* The tracker on detections alone. */
#include "support/random.h"
#include "track/assign.h"
#include "track/boxes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_SIDE = 7 };

/* The best sum for each set of columns, given to the first rows. */
static double best_sum(const vks_assignment *problem) {
    double best[1 << MOST_SIDE] = {0}, most = 0;
    for (uint32_t set = 1; set < 1U << problem->columns; set++) {
        const uint32_t row = (uint32_t)__builtin_popcount(set) - 1;
        for (uint32_t column = 0; row < problem->rows && column < problem->columns; column++)
            if (set >> column & 1)
                best[set] = fmax(best[set], best[set ^ 1U << column] +
                                                problem->gains[row * problem->columns + column]);
        most = fmax(most, best[set]);
    }
    return most;
}

static void assignments_are_the_best_possible(void **state) {
    (void)state;
    test_random random = {1};
    float gains[MOST_SIDE * MOST_SIDE];
    vks_assignment *problem = allocate(1, sizeof *problem);
    problem->gains = gains;
    for (int trial = 0; trial < 2000; trial++) {
        problem->columns = (uint32_t)random_between(&random, 0, MOST_SIDE);
        problem->rows = (uint32_t)random_between(&random, 0, (int32_t)problem->columns);
        for (size_t i = 0; i < COUNT_OF(gains); i++)
            gains[i] = fmaxf((float)random_between(&random, -8, 16) / 16, 0);
        vks_assign(problem);
        double sum = 0;
        uint32_t rows = 0;
        for (uint32_t column = 0; column < problem->columns; column++) {
            const uint32_t row = problem->row_of[column];
            if (row != VKS_UNASSIGNED) {
                sum += gains[row * problem->columns + column];
                rows += 1U << row;
            }
        }
        assert_int_equal(rows, (1U << problem->rows) - 1);
        assert_true(sum == best_sum(problem));
    }
    free(problem);
}

static uint32_t step(vks_tracker *tracker, const few_boxes *few) {
    ASSERT_OK(vks_tracker_step(tracker, NULL, NULL, few ? &few->list : NULL, NULL, &test_error));
    return vks_tracker_get_tracks(tracker)->count;
}

/* Two walk through each other. A fifth of the detections are missing, the rest are up to 2 pixels
 * out, and one of the two is hidden while they overlap. */
static void identities_hold_through_a_crossing(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        test_random random = {seed};
        vks_tracker *tracker = create_tracker(tracker_desc(640, 200));
        for (int32_t frame = 0; frame < 100; frame++) {
            const int32_t x[] = {50 + 4 * frame, 450 - 3 * frame};
            few_boxes few = {0};
            for (int i = 0; i < 2; i++)
                if ((frame < 5 || random_between(&random, 0, 4)) && !(i && abs(x[0] - x[1]) < 25))
                    add_box(&few, x[i] + random_between(&random, -2, 2), 50);
            assert_int_equal(step(tracker, &few), 2);
            for (uint32_t i = 0; i < 2 && frame % 99 == 0; i++)
                assert_in_range(track_with(tracker, i + 1)->box.x, x[i] - 8, x[i] + 8);
        }
        vks_tracker_destroy(tracker);
    }
}

static void tracks_begin_and_end_as_described(void **state) {
    (void)state;
    vks_tracker_desc desc = tracker_desc(640, 200);
    desc.max_unseen = 4;
    vks_tracker *tracker = create_tracker(desc);
    few_boxes none = {0}, one = {0};
    add_box(&one, 100, 50);
    assert_int_equal(step(tracker, &one), 1);
    assert_int_equal(step(tracker, &none), 1);
    assert_int_equal(step(tracker, &none), 0);

    assert_int_equal(step(tracker, &one), 0);
    for (int i = 0; i < 9; i++)
        assert_int_equal(step(tracker, &one), 1);
    for (int i = 0; i < 9; i++)
        assert_int_equal(step(tracker, NULL), 1);
    const vks_track expected = {one.boxes[0], .id = 2, .detections = 10, .unseen = 9};
    assert_memory_equal(track_with(tracker, 2), &expected, sizeof expected);
    step(tracker, &one);
    for (int i = 1; i <= 5; i++)
        assert_int_equal(step(tracker, &none), i <= 4);
    vks_tracker_destroy(tracker);
}

static void a_track_that_slipped_is_found_nearby(void **state) {
    (void)state;
    for (int32_t gap = 45; gap <= 55; gap += 10) {
        vks_tracker *tracker = create_tracker(tracker_desc(640, 200));
        few_boxes few = {0};
        add_box(&few, 100, 50);
        for (int frame = 0; frame < 5; frame++)
            step(tracker, frame ? NULL : &few);
        few.boxes[0].x += gap;
        assert_int_equal(step(tracker, &few), 1);
        assert_int_equal(track_with(tracker, 1)->box.x, gap < 50 ? 100 + gap : 100);
        vks_tracker_destroy(tracker);
    }
}

static void a_track_is_clipped_and_ends_at_the_edge(void **state) {
    (void)state;
    vks_tracker *tracker = create_tracker(tracker_desc(100, 200));
    for (int32_t x = 0; x <= 10; x += 10) {
        few_boxes few = {0};
        add_box(&few, x, 50);
        step(tracker, &few);
    }
    int frames = 0;
    for (; frames < 20 && step(tracker, NULL); frames++)
        assert_true(track_with(tracker, 1)->box.x + track_with(tracker, 1)->box.width <= 100);
    assert_int_equal(frames, 7);
    vks_tracker_destroy(tracker);
}

static void models_stay_apart_and_a_full_tracker_says_so(void **state) {
    (void)state;
    vks_tracker_desc desc = tracker_desc(640, 200);
    desc.max_tracks = 3;
    desc.min_detections = 1;
    vks_tracker *tracker = create_tracker(desc);
    few_boxes few = {0};
    add_box(&few, 100, 50);
    add_box(&few, 102, 50);
    assert_int_equal(step(tracker, &few), 1);
    few.boxes[0].model = few.boxes[1].model = 1;
    add_box(&few, 200, 50);
    assert_int_equal(step(tracker, &few), 3);
    assert_int_equal(track_with(tracker, 2)->box.model, 1);
    few.boxes[1] = (vks_box){300, 50, 40, 100, .model = 0};
    add_box(&few, 400, 50);
    few.boxes[0].model = 0;
    step(tracker, &few);
    assert_memory_equal(vks_tracker_get_tracks(tracker), (&(vks_track_list){3, 5, 1, 0}),
                        sizeof(vks_track_list));
    vks_tracker_destroy(tracker);
}

static void refuses_bad_arguments_and_survives_wild_boxes(void **state) {
    (void)state;
    vks_tracker *tracker = NULL;
    vks_tracker_desc desc = tracker_desc(0, 0);
    ASSERT_REFUSED(vks_tracker_create(&desc, &tracker, &test_error), VKS_INVALID_ARGUMENT,
                   "frame_size");
    desc = tracker_desc(640, 480);
    desc.min_overlap = NAN;
    ASSERT_REFUSED(vks_tracker_create(&desc, &tracker, &test_error), VKS_INVALID_ARGUMENT,
                   "min_overlap");
    desc = tracker_desc(640, 480);
    desc.sure_score = NAN;
    ASSERT_REFUSED(vks_tracker_create(&desc, &tracker, &test_error), VKS_INVALID_ARGUMENT,
                   "sure_score");
    tracker = create_tracker(tracker_desc(640, 480));
    few_boxes few = {.list.count = 3,
                     .boxes = {{INT32_MAX, INT32_MIN, INT32_MAX, INT32_MAX, .score = FLT_MAX},
                               {INT32_MIN / 2 + 9, 0, INT32_MAX, 9, .score = 1},
                               {5, 5, 0, 0, .score = 1}}};
    assert_int_equal(step(tracker, &few), 1);
    assert_int_equal(track_with(tracker, 1)->box.width, 640);
    const vks_keypoint_list moved = {0};
    const vks_flow_list flows = {0};
    ASSERT_REFUSED(vks_tracker_step(tracker, &moved, NULL, NULL, NULL, &test_error),
                   VKS_INVALID_ARGUMENT, "both or neither");
    ASSERT_REFUSED(vks_tracker_step(tracker, &moved, &flows, NULL, NULL, &test_error),
                   VKS_INVALID_ARGUMENT, "has 24 points");
    const vks_descriptor_list signatures = {.count = 2};
    ASSERT_REFUSED(vks_tracker_step(tracker, NULL, NULL, NULL, &signatures, &test_error),
                   VKS_INVALID_ARGUMENT, "detections is NULL");
    ASSERT_REFUSED(vks_tracker_step(tracker, NULL, NULL, &few.list, &signatures, &test_error),
                   VKS_INVALID_ARGUMENT, "2 signatures for 3 detections");
    few.boxes[2].width = -1;
    ASSERT_REFUSED(vks_tracker_step(tracker, NULL, NULL, &few.list, NULL, &test_error),
                   VKS_INVALID_ARGUMENT, "detection 2");
    few.boxes[1].score = NAN;
    ASSERT_REFUSED(vks_tracker_step(tracker, NULL, NULL, &few.list, NULL, &test_error),
                   VKS_INVALID_ARGUMENT, "detection 1 has a score of nan");
    assert_int_equal(track_with(tracker, 1)->unseen, 0);
    vks_tracker_destroy(tracker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assignments_are_the_best_possible),
        cmocka_unit_test(identities_hold_through_a_crossing),
        cmocka_unit_test(tracks_begin_and_end_as_described),
        cmocka_unit_test(a_track_that_slipped_is_found_nearby),
        cmocka_unit_test(a_track_is_clipped_and_ends_at_the_edge),
        cmocka_unit_test(models_stay_apart_and_a_full_tracker_says_so),
        cmocka_unit_test(refuses_bad_arguments_and_survives_wild_boxes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
