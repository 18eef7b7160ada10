/* The timed tracker in a game at 60 Hz: results come 4 to 8 frames late, and the size changes. */
#include "support/random.h"
#include "track/timed.h"

#include <math.h>

enum { RATE = 60, FRAMES = 10 * RATE, LEAST_DELAY = 4, MOST_DELAY = 8, SEEDS = 50 };

typedef struct area {
    double x, y, width, height;
} area;

typedef struct game {
    test_random random;
    bool overlapped; /* A search begins in each frame, and not when the last one has ended. */
    bool faulty;
    vks_timed_tracker *tracker;
    int searched, due; /* The frames in which the oldest search began, and will end. */
} game;

static vks_size size_in(int frame) {
    const vks_size sizes[] = {{1920, 1080}, {1280, 720}, {1600, 900}, {1024, 768}, {2560, 1440}};
    return sizes[(size_t)frame / 47 % COUNT_OF(sizes)];
}

/* At up to 0.85 of their height a second, to and fro, and nearer and further. */
static area walker_in(int frame) {
    const double time = (double)frame / RATE, height = 0.3 + 0.04 * sin(0.5 * time);
    const vks_size size = size_in(frame);
    const double width = 0.4 * height * 9 / 16;
    return (area){(0.5 + 0.24 * sin(0.6 * time) - width / 2) * size.width,
                  (0.45 - height / 4) * size.height, width * size.width, height * size.height};
}

static double overlap(const vks_timed_track *track, area truth) {
    const double across =
        fmin(track->x + track->width, truth.x + truth.width) - fmax(track->x, truth.x);
    const double down =
        fmin(track->y + track->height, truth.y + truth.height) - fmax(track->y, truth.y);
    const double shared = fmax(across, 0) * fmax(down, 0);
    return shared / ((double)track->width * track->height + truth.width * truth.height - shared);
}

static int32_t jittered(game *play, double value, double most) {
    return (int32_t)lrint(value + most * random_signed(&play->random));
}

/* Each side is up to 2% of the height out. After the first second of a faulty game, one search in
 * seven gives a weak box, and one in eleven none. */
static void finish_search(game *play) {
    const int frame = play->searched;
    const area truth = walker_in(frame);
    const double most = 0.02 * truth.height;
    const bool errs = play->faulty && frame > RATE;
    vks_box box = {.score = errs && frame % 7 == 0 ? WEAK : SURE};
    box.x = jittered(play, truth.x, most);
    box.y = jittered(play, truth.y, most);
    box.width = jittered(play, truth.x + truth.width, most) - box.x;
    box.height = jittered(play, truth.y + truth.height, most) - box.y;
    ASSERT_OK(vks_timed_tracker_update(play->tracker, (double)frame / RATE, size_in(frame), &box,
                                       !errs || frame % 11, NULL, &test_error));
    play->searched = play->overlapped ? frame + 1 : play->due;
    play->due = play->searched + random_between(&play->random, LEAST_DELAY, MOST_DELAY);
}

/* The walker's speed is unknown until the second result, and rough at first. */
static void play_game(game play, double *least_overlap, double *longest_jump) {
    play.tracker = create_timed(timed_desc());
    play.due = MOST_DELAY;
    double last_error = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        while (play.due <= frame)
            finish_search(&play);
        const vks_tracking *now = predict(play.tracker, (double)frame / RATE, size_in(frame));
        assert_int_equal(now->count, frame >= MOST_DELAY);
        if (!now->count)
            continue;
        const vks_timed_track *track = timed_track_with(now, 1);
        const area truth = walker_in(frame);
        const double error =
            (track->x + track->width / 2 - truth.x - truth.width / 2) / truth.width;
        if (frame >= RATE / 2) {
            *least_overlap = fmin(*least_overlap, overlap(track, truth));
            *longest_jump = fmax(*longest_jump, fabs(error - last_error));
        }
        last_error = error;
    }
    vks_timed_tracker_destroy(play.tracker);
}

static void a_walker_keeps_one_id_and_a_close_smooth_box(void **state) {
    (void)state;
    for (int overlapped = 0; overlapped < 2; overlapped++) {
        double least_overlap = 1, longest_jump = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++)
            play_game((game){{seed}, .overlapped = overlapped}, &least_overlap, &longest_jump);
        print_message("least IoU %.3f, longest jump %.3f widths\n", least_overlap, longest_jump);
        assert_true(least_overlap >= 0.7);
        assert_true(longest_jump <= 0.06);
    }
}

static void weak_and_missing_boxes_make_no_blink(void **state) {
    (void)state;
    double least_overlap = 1, longest_jump = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        play_game((game){{seed}, .overlapped = seed % 2, .faulty = true}, &least_overlap,
                  &longest_jump);
    print_message("least IoU %.3f, longest jump %.3f widths\n", least_overlap, longest_jump);
    assert_true(least_overlap >= 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_keeps_one_id_and_a_close_smooth_box),
        cmocka_unit_test(weak_and_missing_boxes_make_no_blink)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
