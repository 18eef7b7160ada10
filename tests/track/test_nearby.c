/* The index of boxes, against trying each of them. */
#include "support/check.h"
#include "support/random.h"
#include "track/timed/nearby.h"

enum { SIDE = 6400, STRIP = SIDE / VKS_STRIPS };

static vks_shape any_shape(test_random *random) {
    const int32_t most = random_between(random, 0, 20) ? SIDE / 20 : 2 * SIDE;
    return (vks_shape){{random_between(random, 0, SIDE), random_between(random, 0, SIDE)},
                       {random_between(random, 1, most), random_between(random, 1, most)}};
}

static double gap_between(vks_shape a, vks_shape b) {
    return fmax(fabs(a.centre.x - b.centre.x) - (a.size.x + b.size.x) / 2,
                fabs(a.centre.y - b.centre.y) - (a.size.y + b.size.y) / 2);
}

static void finds_all_that_touch_and_none_that_is_a_strip_away(void **state) {
    (void)state;
    static vks_nearby index;
    static vks_shape shapes[VKS_TRACKER_MAX_TRACKS];
    test_random random = {1};
    const uint32_t counts[] = {VKS_TRACKER_MAX_TRACKS, 65, 64, 1, 0};
    for (size_t trial = 0; trial < 100 * COUNT_OF(counts); trial++) {
        const uint32_t count = counts[trial % COUNT_OF(counts)];
        for (uint32_t i = 0; i < count; i++)
            shapes[i] = any_shape(&random);
        vks_index_shapes(&index, shapes, count, (vks_size){SIDE, SIDE});
        const vks_shape area = any_shape(&random);
        uint16_t near[VKS_TRACKER_MAX_TRACKS];
        const uint32_t found = vks_find_nearby(&index, area, near);
        uint32_t next = 0;
        for (uint32_t i = 0; i < count; i++) {
            const bool listed = next < found && near[next] == i;
            const double gap = gap_between(area, shapes[i]);
            assert_true(listed ? gap <= STRIP : gap > 0);
            next += listed;
        }
        assert_int_equal(next, found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_all_that_touch_and_none_that_is_a_strip_away)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
