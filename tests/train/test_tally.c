/* The expected values are worked out by hand from the definitions. */
#include "commands/eval/tally.h"
#include "support/check.h"

#include <math.h>

static cli_tally tally_example(void) {
    static cli_label labels[] = {
        {.rect = {0, 0, 10, 10}},  {.rect = {20, 0, 10, 10}, .kind = CLI_DIFFICULT},
        {.rect = {40, 0, 10, 10}}, {.rect = {60, 0, 10, 10}},
        {.rect = {80, 0, 10, 10}}, {.rect = {0, 50, 100, 50}, .kind = CLI_CROWD}};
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
    cli_picture picture = {.labels = labels, .label_count = VKS_COUNT(labels)};
    const cli_dataset dataset = {.pictures = &picture, .count = 1};
    cli_tally tally = {.least_overlap = 0.5};
    assert_int_equal(cli_tally_add(&tally, &dataset, 0, &found.list, 0), CLI_OK);
    cli_tally_sort(&tally);
    return tally;
}

static void measures_a_known_ranking(void **state) {
    (void)state;
    cli_tally tally = tally_example();
    assert_int_equal(tally.object_count, 4);
    assert_int_equal(tally.detection_count, 6);
    assert_true(fabs(cli_average_precision(&tally) - (1 + 0.6 + 0.6) / 4) < 1e-12);
    assert_true(fabs(cli_log_average_miss_rate(&tally) - 0.75) < 1e-12);
    const cli_operating_point point = cli_operate(&tally, 3);
    assert_true(point.found == 2 && point.wrong == 2 && point.missed == 2 && point.f1 == 0.5);
    assert_true(cli_best_threshold(&tally, 0) == 1.5f);
    assert_int_equal(tally.objects[0].rect.x, 80);
    cli_tally_free(&tally);
}

static void measures_no_detections(void **state) {
    (void)state;
    const cli_tally tally = {.object_count = 3, .picture_count = 2};
    assert_true(cli_average_precision(&tally) == 0 && cli_log_average_miss_rate(&tally) == 1);
    assert_true(cli_operate(&tally, 0).precision == 0 && cli_best_threshold(&tally, -1) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(measures_a_known_ranking),
                                       cmocka_unit_test(measures_no_detections)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
