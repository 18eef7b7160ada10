/* What the follower makes of the camera on the host: its cuts, and its motion. */
#include "support/check.h"
#include "support/image.h"
#include "support/random.h"
#include "tasks/background.h"
#include "tasks/cuts.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 150, HEIGHT = 100, BAR = 15 };

typedef struct shot {
    const char *path;
    int32_t x, y;
    int32_t dimming; /* In percent. */
    bool bars;
} shot;

static bool is_cut_before(vks_cut_finder *finder, shot next) {
    test_image image = image_load_part(next.path, (vks_rect){next.x, next.y, WIDTH, HEIGHT});
    const uint32_t row_size = (uint32_t)(WIDTH * image.channels);
    for (size_t i = 0; i < image_bytes(&image); i++)
        image.pixels[i] = (uint8_t)(image.pixels[i] * (100 - next.dimming) / 100);
    if (next.bars) {
        memset(image.pixels, 0, (size_t)BAR * row_size);
        memset(image_at(&image, 0, HEIGHT - BAR), 0, (size_t)BAR * row_size);
    }
    const vks_frame frame = image_frame(&image);
    const vks_frame_layout layout = {.pixel_size = (uint32_t)image.channels,
                                     .row_stride = row_size};
    const bool cut = vks_find_cut(finder, &frame, &layout, image.pixels);
    image_free(&image);
    return cut;
}

static void pans_and_changes_of_light_are_no_cuts(void **state) {
    (void)state;
    vks_cut_finder finder = {0};
    for (int32_t i = 0; i < 6; i++)
        assert_false(
            is_cut_before(&finder, (shot){COLOUR_PHOTO, 23 * i, 7 * i, i % 2 * 50, false}));
}

static void another_scene_is_a_cut_even_between_black_bars_or_in_the_dark(void **state) {
    (void)state;
    for (int32_t kind = 0; kind < 3; kind++) {
        vks_cut_finder finder = {0};
        for (int i = 0; i < 9; i++) {
            const shot next = {i / 3 % 2 ? COLOUR_PHOTO : GREY_PHOTO, 0, 20, kind == 1 ? 70 : 0,
                               kind == 2};
            assert_int_equal(is_cut_before(&finder, next), i == 3 || i == 6);
        }
    }
}

/* The first `strays` points in ten move at random, and the next two with something that passes. */
static bool fit_camera(int32_t strays, vks_camera_move *move) {
    const vks_timed_track left_half = {.width = 400, .height = 600};
    const vks_tracking tracking = {.tracks = &left_half, .count = 1, .frame_size = {800, 600}};
    vks_background background;
    vks_pick_background(&tracking, &background);
    assert_int_equal(background.list.count, VKS_BACKGROUND_POINTS / 2);
    test_random random = {1};
    vks_keypoint moved[VKS_BACKGROUND_POINTS];
    vks_flow flows[VKS_BACKGROUND_POINTS];
    for (uint32_t i = 0; i < background.list.count; i++) {
        const int32_t kind = (int32_t)(i * 7 % 10);
        const float noise = kind < strays ? 80 : 0.2F;
        const float across = kind >= strays && kind < strays + 2 ? -10 : 40;
        const vks_keypoint from = background.points[i];
        moved[i].x = 400 + (from.x - 400) * 1.02F + across + noise * random_signed(&random);
        moved[i].y = 300 + (from.y - 300) * 1.02F - 12 + noise * random_signed(&random);
        flows[i] = (vks_flow){.tracked = 1};
    }
    return vks_fit_camera(&background, moved, flows, tracking.frame_size, move);
}

static void the_camera_moves_as_most_of_the_background_does(void **state) {
    (void)state;
    vks_camera_move move;
    assert_true(fit_camera(2, &move));
    assert_true(fabs(move.right - 0.05) + fabs(move.down + 0.02) + fabs(move.zoom - 1.02) < 0.001);
    assert_false(fit_camera(7, &move));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pans_and_changes_of_light_are_no_cuts),
        cmocka_unit_test(another_scene_is_a_cut_even_between_black_bars_or_in_the_dark),
        cmocka_unit_test(the_camera_moves_as_most_of_the_background_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
