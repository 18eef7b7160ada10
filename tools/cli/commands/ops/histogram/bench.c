/* The benchmarks of vksight/histogram.h. */
#include "commands/bench/images.h"

#include <vksight/histogram.h>

static cli_exit run_histogram(const bench_setup *setup, const char *name) {
    vks_histogram_desc desc;
    vks_histogram_defaults(&desc, sizeof desc);
    desc.input = bench_named_image(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_equalize(const bench_setup *setup, const char *name) {
    vks_equalize_desc desc;
    vks_equalize_defaults(&desc, sizeof desc);
    desc.input = bench_named_image(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_clahe(const bench_setup *setup, const char *name) {
    vks_clahe_desc desc;
    vks_clahe_defaults(&desc, sizeof desc);
    desc.input = bench_named_image(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

const bench_case bench_histogram_cases[] = {{"histogram", run_histogram},
                                            {"histogram-rgb", run_histogram},
                                            {"histogram-rgba", run_histogram},
                                            {"histogram-f32", run_histogram},
                                            {"equalize", run_equalize},
                                            {"clahe", run_clahe},
                                            {0}};
