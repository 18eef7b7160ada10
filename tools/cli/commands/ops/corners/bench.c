/* The benchmark of vksight/corners.h. */
#include "commands/bench/keypoints.h"

#include <vksight/corners.h>

static cli_exit run_fast(const bench_setup *setup, const char *name) {
    vks_fast_desc desc;
    vks_fast_defaults(&desc, sizeof desc);
    return bench_keypoint_plan(setup, name, &desc.base, &desc.input);
}

const bench_case bench_corners_cases[] = {{"fast", run_fast}, {0}};
