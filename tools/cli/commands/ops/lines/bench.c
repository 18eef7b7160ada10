/* The benchmarks of vksight/lines.h, on the picture's edges. */
#include "commands/bench/prepared.h"

#include <vksight/lines.h>

static cli_exit run_nonzero(const bench_setup *setup, const char *name) {
    vks_nonzero_desc desc;
    vks_nonzero_defaults(&desc, sizeof desc);
    bench_work work = {.name = name, .plans = {&desc.base}};
    bench_result result = {0};
    CLI_TRY(bench_measure_prepared(setup, &work, BENCH_EDGES, &desc.input, &result));
    const vks_point_list *list = vks_job_get_output(result.job, 0, 0);
    bench_add_figure(&result, "points", list->count);
    return bench_report(setup, &work, &result);
}

static cli_exit run_hough(const bench_setup *setup, const char *name) {
    vks_hough_desc desc;
    vks_hough_defaults(&desc, sizeof desc);
    bench_work work = {.name = name, .plans = {&desc.base}};
    bench_result result = {0};
    CLI_TRY(bench_measure_prepared(setup, &work, BENCH_EDGES, &desc.input, &result));
    const vks_line_list *list = vks_job_get_output(result.job, 0, 0);
    bench_add_figure(&result, "lines", list->count);
    bench_add_figure(&result, "truncated", list->truncated);
    return bench_report(setup, &work, &result);
}

const bench_case bench_lines_cases[] = {{"nonzero", run_nonzero}, {"hough", run_hough}, {0}};
