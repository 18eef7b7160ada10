/* The benchmarks of vksight/edges.h. */
#include "commands/bench/prepared.h"

#include <vksight/edges.h>

static cli_exit run_canny(const bench_setup *setup, const char *name, bool l2_gradient) {
    vks_canny_desc desc;
    vks_canny_defaults(&desc, sizeof desc);
    desc.l2_gradient = l2_gradient;
    bench_work work = {.name = name, .plans = {&desc.base}};
    bench_result result;
    CLI_TRY(bench_measure_prepared(setup, &work, BENCH_GREY, &desc.input, &result));
    return bench_report(setup, &work, &result);
}

static cli_exit run_canny_l1(const bench_setup *setup, const char *name) {
    return run_canny(setup, name, false);
}

static cli_exit run_canny_l2(const bench_setup *setup, const char *name) {
    return run_canny(setup, name, true);
}

const bench_case bench_edges_cases[] = {{"canny", run_canny_l1}, {"canny-l2", run_canny_l2}, {0}};
