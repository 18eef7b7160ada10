/* The expected values are worked out by hand from the definitions. */
#include "learn/tally.h"
#include "support/check.h"

#include <math.h>

static vks_tally tally_example(void) {
    static vks_label labels[] = {
        {0, 0, 10, 10, .kind = VKS_LABEL_OBJECT},  {20, 0, 10, 10, .kind = VKS_LABEL_DIFFICULT},
        {40, 0, 10, 10, .kind = VKS_LABEL_OBJECT}, {60, 0, 10, 10, .kind = VKS_LABEL_OBJECT},
        {80, 0, 10, 10, .kind = VKS_LABEL_OBJECT}, {0, 50, 100, 50, .kind = VKS_LABEL_CROWD}};
    const struct {
        vks_box_list list;
        vks_box boxes[8];
    } found = {{.count = 8},
               {{0, 0, 10, 10, .score = 8},  /* Correct. */
                {20, 0, 10, 10, .score = 7}, /* Difficult. */
                {1, 0, 10, 10, .score = 6},  /* A second detection of the first object. */
                {5, 45, 10, 10, .score = 5}, /* Half inside the crowd. */
                {80, 0, 10, 21, .score = 4}, /* Just short of the overlap. */
                {40, 0, 10, 20, .score = 3}, /* Just enough. */
                {60, 0, 10, 10, .score = 2}, /* Correct. */
                {0, 20, 10, 10, .score = 1}}};
    vks_labelled picture = {.labels = labels, .label_count = VKS_COUNT(labels)};
    const vks_dataset dataset = {.pictures = &picture, .count = 1};
    vks_tally tally = {.least_overlap = 0.5};
    assert_int_equal(vks_tally_add(&tally, &dataset, 0, &found.list, 0, NULL), VKS_OK);
    vks_tally_sort(&tally);
    vks_tally_sort_objects(&tally);
    return tally;
}

static void measures_a_known_ranking(void **state) {
    (void)state;
    vks_tally tally = tally_example();
    assert_int_equal(tally.object_count, 4);
    assert_int_equal(tally.detection_count, 6);
    assert_true(fabs(vks_average_precision(&tally) - (1 + 0.6 + 0.6) / 4) < 1e-12);
    assert_true(fabs(vks_log_average_miss_rate(&tally) - 0.75) < 1e-12);
    const vks_operating_point point = vks_operate(&tally, 3);
    assert_true(point.found == 2 && point.wrong == 2 && point.missed == 2 && point.f1 == 0.5);
    assert_true(vks_best_threshold(&tally, 0) == 1.5f);
    assert_int_equal(tally.objects[0].rect.x, 80);
    vks_tally_free(&tally);
}

static void measures_no_detections(void **state) {
    (void)state;
    const vks_tally tally = {.object_count = 3, .picture_count = 2};
    assert_true(vks_average_precision(&tally) == 0 && vks_log_average_miss_rate(&tally) == 1);
    assert_true(vks_operate(&tally, 0).precision == 0 && vks_best_threshold(&tally, -1) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(measures_a_known_ranking),
                                       cmocka_unit_test(measures_no_detections)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
