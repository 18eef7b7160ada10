/* The benchmarks of the timed tracker: an update with signatures and a prediction, at 60 Hz, with
 * the greatest max_tracks. The walkers sway about the points of a grid. */
#include "commands/bench/bench.h"

#include <math.h>
#include <stdlib.h>
#include <vksight/track.h>

enum { RATE = 60, PERIOD = 4 * RATE, WIDTH = 40, HEIGHT = 100, SPACING = 150 };

typedef struct crowd {
    vks_timed_tracker *tracker;
    uint32_t count, columns, frame, listed;
    int32_t sway[PERIOD];
    vks_box boxes[VKS_TRACKER_MAX_TRACKS];
    uint8_t signatures[VKS_TRACKER_MAX_TRACKS][VKS_SIGNATURE_SIZE];
} crowd;

static vks_status step(void *user, vks_error *error) {
    crowd *walkers = user;
    for (uint32_t i = 0; i < walkers->count; i++)
        walkers->boxes[i].x = (int32_t)(1 + i % walkers->columns) * SPACING +
                              walkers->sway[(walkers->frame + 37 * i) % PERIOD];
    const int32_t side = (int32_t)(walkers->columns + 2) * SPACING;
    const double time = (double)walkers->frame++ / RATE;
    const vks_tracking *tracking = NULL;
    CLI_CHECK(vks_timed_tracker_update(walkers->tracker, time, (vks_size){side, side},
                                       walkers->boxes, walkers->count, walkers->signatures, error));
    CLI_CHECK(vks_timed_tracker_predict(walkers->tracker, time + 0.1, (vks_size){side, side},
                                        &tracking, error));
    walkers->listed = tracking->count;
    return VKS_OK;
}

static cli_exit time_crowd(const bench_setup *setup, const char *name, crowd *walkers) {
    for (size_t i = 0; i < PERIOD; i++)
        walkers->sway[i] = (int32_t)lrint(0.5 * HEIGHT * sin(2 * M_PI * (double)i / PERIOD));
    for (uint32_t i = 0; i < walkers->count; i++) {
        walkers->boxes[i] =
            (vks_box){0, (int32_t)(1 + i / walkers->columns) * SPACING, WIDTH, HEIGHT, .score = 1};
        walkers->signatures[i][i % VKS_SIGNATURE_SIZE] = 255;
    }
    vks_timed_tracker_desc desc;
    vks_timed_tracker_defaults(&desc, sizeof desc, NULL);
    desc.max_tracks = VKS_TRACKER_MAX_TRACKS;
    vks_error error;
    if (vks_timed_tracker_create(&desc, &walkers->tracker, &error) != VKS_OK ||
        step(walkers, &error) != VKS_OK)
        return cli_fail(name, &error);
    bench_result result;
    CLI_TRY(bench_measure_host(setup, name, step, walkers, &result));
    bench_add_figure(&result, "objects", walkers->count);
    bench_add_figure(&result, "tracks", walkers->listed);
    return bench_report(setup, &(bench_work){.name = name}, &result);
}

static cli_exit run_crowd(const bench_setup *setup, const char *name, uint32_t count) {
    crowd *walkers = calloc(1, sizeof *walkers);
    if (!walkers)
        return cli_out_of_memory();
    walkers->count = count;
    walkers->columns = (uint32_t)ceil(sqrt(count));
    const cli_exit status = time_crowd(setup, name, walkers);
    vks_timed_tracker_destroy(walkers->tracker);
    free(walkers);
    return status;
}

static cli_exit run_20(const bench_setup *setup, const char *name) {
    return run_crowd(setup, name, 20);
}

static cli_exit run_1000(const bench_setup *setup, const char *name) {
    return run_crowd(setup, name, 1000);
}

const bench_case bench_tracker_cases[] = {{"tracker", run_20}, {"tracker-1000", run_1000}, {0}};
