/* What `vksight bench` shares with the benchmarks of the operator families. */
#ifndef CLI_BENCH_BENCH_H
#define CLI_BENCH_BENCH_H

#include "io/image/image.h"
#include "support/search_settings.h"

#include <vksight/runner.h>

enum {
    BENCH_MAX_INPUTS = 8,
    BENCH_MAX_FIGURES = 8,
    BENCH_MAX_PASS_KINDS = 48,
    BENCH_MAX_RUNS = 1000
};

typedef struct bench_setup {
    vks_runner *runner;
    const cli_image *image; /* RGBA, at the size that was asked for. */
    cli_search *search;
    uint32_t batch_size;
    uint32_t runs; /* 0: as many as fit about half a second. */
    bool json;
    bool size_given; /* By --size or by a picture. */
} bench_setup;

static inline bool bench_is_software(const bench_setup *setup) {
    return vks_runner_get_device(setup->runner)->properties.deviceType ==
           VK_PHYSICAL_DEVICE_TYPE_CPU;
}

/* A chain of plans to time, with a whole port's data for each input of its job. */
typedef struct bench_work {
    const char *name;
    vks_plan_desc *plans[VKS_JOB_MAX_PLANS];
    const vks_link *links;
    uint32_t link_count;
    const void *inputs[BENCH_MAX_INPUTS];
} bench_work;

/* In milliseconds. A device without timestamps leaves its times NaN. */
typedef struct bench_spread {
    double median, low, high; /* The 50th, 10th and 90th percentile. */
} bench_spread;

typedef struct bench_figure {
    const char *name; /* A JSON key, such as "hits". */
    double value;
} bench_figure;

typedef struct bench_result {
    vks_job *job; /* Slot 0 has run, so its outputs can be read. */
    bench_spread device, wall;
    double pipelined; /* For each run, with the upload, and all slots in flight. */
    uint32_t runs, slots;
    VkDeviceSize memory; /* Of the job with one slot. */
    bench_figure passes[BENCH_MAX_PASS_KINDS], figures[BENCH_MAX_FIGURES];
    uint32_t pass_count, figure_count;
} bench_result;

/* Times the work over several slots, so that no input stays in the device's cache. Reports a
 * failure. After success, add figures and call bench_report. */
cli_exit bench_measure(const bench_setup *setup, const bench_work *work, bench_result *result);

/* Times a step that runs on the host alone. The result has only a wall time, and no slots. */
cli_exit bench_measure_host(const bench_setup *setup, const char *name,
                            vks_status (*step)(void *user, vks_error *error), void *user,
                            bench_result *result);

void bench_add_figure(bench_result *result, const char *name, double value);

/* Prints the result and destroys its job. */
cli_exit bench_report(const bench_setup *setup, const bench_work *work, bench_result *result);

/* A benchmark for --op. A family defines bench_FAMILY_cases in commands/ops/FAMILY/bench.c: an
 * array of them that ends with a NULL name. */
typedef struct bench_case {
    const char *name;
    cli_exit (*run)(const bench_setup *setup, const char *name);
} bench_case;

#define FAMILY(name) extern const bench_case bench_##name##_cases[];
#include "bench_families.inc"
FAMILY(tracker)
#undef FAMILY

/* The picture of `path`, or the sample photograph, as RGBA. A size of 0 x 0 keeps its own. */
cli_exit bench_load_picture(const char *path, vks_size size, cli_image *image);

#endif
