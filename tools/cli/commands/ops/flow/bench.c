/* The benchmarks of vksight/flow.h. The next image is the picture, zoomed by 1% and shifted. */
#include "commands/bench/images.h"
#include "commands/bench/keypoints.h"

#include <math.h>
#include <stdlib.h>
#include <vksight/flow.h>
#include <vksight/orb.h>

enum { POINTS = 2000 };

typedef struct image_pair {
    vks_image shape;
    uint8_t *previous, *next;
} image_pair;

/* The pixel before the place that `at` comes from, and how far past it that is. */
static size_t source_of(int32_t at, int32_t size, double shift, double *fraction) {
    const double place = fmin(fmax(at - shift - 0.01 * (at - size / 2.0), 0), size - 1);
    *fraction = place - floor(place);
    return (size_t)place;
}

static double blend_row(const uint8_t *pixel, double fraction) {
    return fraction > 0 ? pixel[0] + fraction * (pixel[1] - pixel[0]) : pixel[0];
}

static void paint_next(const image_pair *pair) {
    const size_t width = (size_t)pair->shape.width;
    uint8_t *next = pair->next;
    for (int32_t y = 0; y < pair->shape.height; y++) {
        double right = 0, down = 0;
        const uint8_t *row = pair->previous + width * source_of(y, pair->shape.height, -2.1, &down);
        for (int32_t x = 0; x < pair->shape.width; x++) {
            const uint8_t *pixel = row + source_of(x, pair->shape.width, 3.3, &right);
            const double upper = blend_row(pixel, right);
            const double lower = down > 0 ? blend_row(pixel + width, right) : upper;
            *next++ = (uint8_t)lrint(upper + down * (lower - upper));
        }
    }
}

static cli_exit with_pair(const bench_setup *setup, const char *name,
                          cli_exit (*time)(const bench_setup *, const char *, const image_pair *)) {
    image_pair pair = {.shape = {setup->image->width, setup->image->height, VKS_TYPE_U8, 1, 0}};
    const size_t bytes = (size_t)pair.shape.width * (size_t)pair.shape.height;
    pair.previous = malloc(2 * bytes);
    if (!pair.previous)
        return cli_out_of_memory();
    pair.next = pair.previous + bytes;
    cli_exit status = bench_paint_grey(setup, pair.previous);
    if (status == CLI_OK) {
        paint_next(&pair);
        status = time(setup, name, &pair);
    }
    free(pair.previous);
    return status;
}

static cli_exit time_points(const bench_setup *setup, const char *name, const image_pair *pair,
                            const void *points) {
    vks_sparse_flow_desc desc;
    vks_sparse_flow_defaults(&desc, sizeof desc);
    desc.input = pair->shape;
    desc.max_points = POINTS;
    const bench_work work = {
        .name = name, .plans = {&desc.base}, .inputs = {pair->previous, pair->next, points}};
    bench_result result = {0};
    CLI_TRY(bench_measure(setup, &work, &result));
    const vks_flow_list *list = vks_job_get_output(result.job, 0, 1);
    uint32_t tracked = 0;
    for (uint32_t i = 0; i < list->count; i++)
        tracked += vks_flows(list)[i].tracked;
    bench_add_figure(&result, "points", list->count);
    bench_add_figure(&result, "tracked", tracked);
    return bench_report(setup, &work, &result);
}

/* The points are ORB's, found beforehand. */
static cli_exit time_sparse(const bench_setup *setup, const char *name, const image_pair *pair) {
    vks_orb_desc orb;
    vks_orb_defaults(&orb, sizeof orb);
    orb.input = pair->shape;
    orb.max_keypoints = POINTS;
    vks_job *job = NULL;
    const void *points = NULL;
    vks_error error;
    const bool found = vks_job_create(setup->runner, &orb.base, &job, &error) == VKS_OK &&
                       vks_job_run(job, pair->previous, &points, &error) == VKS_OK;
    const cli_exit status = found ? time_points(setup, name, pair, points) : cli_fail(name, &error);
    vks_job_destroy(job);
    return status;
}

static cli_exit time_dense(const bench_setup *setup, const char *name, const image_pair *pair) {
    vks_dense_flow_desc desc;
    vks_dense_flow_defaults(&desc, sizeof desc);
    desc.input = pair->shape;
    const bench_work work = {
        .name = name, .plans = {&desc.base}, .inputs = {pair->previous, pair->next}};
    bench_result result = {0};
    CLI_TRY(bench_measure(setup, &work, &result));
    return bench_report(setup, &work, &result);
}

static cli_exit run_sparse(const bench_setup *setup, const char *name) {
    return with_pair(setup, name, time_sparse);
}

static cli_exit run_dense(const bench_setup *setup, const char *name) {
    return with_pair(setup, name, time_dense);
}

static cli_exit run_needles(const bench_setup *setup, const char *name) {
    vks_needles_desc desc;
    vks_needles_defaults(&desc, sizeof desc);
    desc.input = (vks_image){setup->image->width, setup->image->height, VKS_TYPE_F32, 2, 0};
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

const bench_case bench_flow_cases[] = {
    {"sparse-flow", run_sparse}, {"dense-flow", run_dense}, {"needles", run_needles}, {0}};
