/* The example's figures, followed at 60 Hz while the resolution changes in every frame. */
#include "renderer.h"
#include "support/check.h"

#include <math.h>
#include <vksight/watcher.h>

enum { FIGURES = 3, PARTS = 4, FRAMES = 100, FRAMES_FOR_A_WINDOW = 25 };

/* Results are this many frames old when they come, and PARTS - 1 more when the next one does. */
enum { DELAY = PARTS - 1 + FRAMES_IN_FLIGHT };

typedef struct area {
    double left, top, right, bottom;
} area;

/* As in limb.vert. With its arms, a figure is about a third as wide as it is high. */
static area true_box(int figure, VkExtent2D size, double seconds) {
    static const double heights[FIGURES] = {0.54, 0.44, 0.64};
    const double unit = fmin(size.height, size.width / 1.6), height = heights[figure] * unit;
    const double lap = fmod(seconds / (6 + figure) + 0.37 * figure, 1) * 2 - 1;
    const double x = size.width / 2.0 + (0.5 * (figure - 1) + 0.24 * (fabs(lap) - 0.5)) * unit;
    const double feet = size.height / 2.0 + (0.85 * heights[figure] - 0.14) * unit;
    return (area){x - height / 6, feet - height, x + height / 6, feet};
}

static double overlap(area truth, const vks_timed_track *track) {
    const double across = fmin(truth.right, track->x + track->width) - fmax(truth.left, track->x);
    const double down = fmin(truth.bottom, track->y + track->height) - fmax(truth.top, track->y);
    const double shared = fmax(across, 0) * fmax(down, 0);
    return shared / ((truth.right - truth.left) * (truth.bottom - truth.top) +
                     track->width * track->height - shared);
}

/* Returns the least overlap. An id of 0 is set from this frame. */
static double check_tracks(const vks_tracking *tracking, const game_state *game,
                           uint32_t ids[FIGURES]) {
    assert_int_equal(tracking->count, FIGURES);
    double least = 1;
    for (int figure = 0; figure < FIGURES; figure++) {
        const area truth = true_box(figure, game->size, game->seconds);
        const vks_timed_track *best = tracking->tracks;
        for (int i = 1; i < FIGURES; i++)
            if (overlap(truth, &tracking->tracks[i]) > overlap(truth, best))
                best = &tracking->tracks[i];
        ids[figure] = ids[figure] ? ids[figure] : best->id;
        assert_int_equal(best->id, ids[figure]);
        if (overlap(truth, best) < 0.7)
            FAIL("at %.2f s, figure %d has an IoU of %.2f", game->seconds, figure,
                 overlap(truth, best));
        least = fmin(least, overlap(truth, best));
    }
    return least;
}

/* Nothing here waits for more than the slot's own fence. The second figure turns round at 0.91 s.
 */
static void follow_figures(scene_renderer *renderer, vks_watcher *watcher) {
    static const VkExtent2D windows[] = {{320, 180}, {512, 288}, {400, 225}, {256, 144}};
    const game_state *game = &renderer->game;
    uint32_t ids[FIGURES] = {0};
    double least = 1;
    for (uint32_t number = 0; number < FRAMES; number++) {
        renderer_begin(renderer);
        renderer_draw_scene(renderer, VK_NULL_HANDLE, windows[number / FRAMES_FOR_A_WINDOW],
                            number / 60.0);
        const vks_frame frame = vks_view_frame(game->size, game->format);
        const vks_tracking *tracking = NULL;
        ASSERT_OK(vks_watcher_record(watcher, game->slot, game->commands, &frame, game->view,
                                     game->seconds, &tracking, &test_error));
        renderer_submit(renderer, VK_NULL_HANDLE, VK_NULL_HANDLE);
        if (number < DELAY)
            continue;
        assert_in_range(lround(60 * (game->seconds - vks_watcher_get_detections(watcher)->time)), 5,
                        8);
        least = fmin(least, check_tracks(tracking, game, ids));
    }
    print_message("The least IoU is %.2f\n", least);
}

static void each_walker_keeps_one_id_and_never_blinks(void **state) {
    (void)state;
    gpu_device gpu = {0};
    gpu_create_instance(&gpu, NULL, 0, environment_number("VKSIGHT_TEST_VALIDATE", 1));
    gpu_create_device(&gpu, VK_NULL_HANDLE);
    const renderer_options options = {.size = {320, 180}, .dynamic = true};
    scene_renderer renderer;
    renderer_create(&renderer, &gpu, SCENE_FORMAT, VK_IMAGE_LAYOUT_GENERAL, &options);
    vks_context *context = NULL;
    ASSERT_OK(vks_context_open(gpu.instance, gpu.physical, gpu.device, vkGetInstanceProcAddr,
                               gpu.fast_paths, &context, &test_error));
    vks_watcher_desc desc;
    vks_watcher_defaults(&desc, sizeof desc, vks_model_pedestrians());
    desc.frame = vks_view_frame(options.size, SCENE_FORMAT);
    desc.part_count = PARTS;
    vks_watcher *watcher = NULL;
    ASSERT_OK(vks_watcher_create(context, &desc, &watcher, &test_error));

    follow_figures(&renderer, watcher);

    renderer_destroy(&renderer);
    vks_watcher_destroy(watcher);
    vks_context_destroy(context);
    assert_int_equal(gpu_destroy(&gpu), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_walker_keeps_one_id_and_never_blinks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
