/* The benchmarks of vksight/reduce.h. */
#include "commands/bench/images.h"

#include <string.h>
#include <vksight/reduce.h>

static cli_exit run_reduction(const bench_setup *setup, const char *name) {
    vks_reduce_desc desc;
    (strstr(name, "minmax") ? vks_minmax_defaults : vks_sum_defaults)(&desc, sizeof desc);
    desc.input = bench_named_image(setup, name);
    if (strstr(name, "-to-"))
        desc.to = strstr(name, "-to-row") ? VKS_REDUCE_TO_ROW : VKS_REDUCE_TO_COLUMN;
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

const bench_case bench_reduce_cases[] = {{"sum", run_reduction},
                                         {"sum-f32", run_reduction},
                                         {"sum-rgb", run_reduction},
                                         {"sum-rgba", run_reduction},
                                         {"sum-to-row", run_reduction},
                                         {"sum-to-column", run_reduction},
                                         {"minmax", run_reduction},
                                         {"minmax-f32", run_reduction},
                                         {"minmax-rgb", run_reduction},
                                         {"minmax-rgba", run_reduction},
                                         {"minmax-to-row", run_reduction},
                                         {"minmax-to-column", run_reduction},
                                         {0}};
