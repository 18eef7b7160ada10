/* The benchmark of vksight/orb.h. */
#include "commands/bench/keypoints.h"

#include <vksight/orb.h>

enum { ORB_KEYPOINTS = 2000 };

static cli_exit run_orb(const bench_setup *setup, const char *name) {
    vks_orb_desc desc;
    vks_orb_defaults(&desc, sizeof desc);
    desc.max_keypoints = ORB_KEYPOINTS;
    return bench_keypoint_plan(setup, name, &desc.base, &desc.input);
}

const bench_case bench_orb_cases[] = {{"orb", run_orb}, {0}};
