/* The benchmarks of vksight/pyramid.h. */
#include "commands/bench/images.h"

#include <string.h>
#include <vksight/pyramid.h>

static cli_exit run_pyramid(const bench_setup *setup, const char *name) {
    const bool up = strstr(name, "pyrup") != NULL;
    vks_pyramid_desc desc;
    (up ? vks_pyrup_defaults : vks_pyrdown_defaults)(&desc, sizeof desc);
    desc.input = (up ? bench_quarter_image : bench_named_image)(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

const bench_case bench_pyramid_cases[] = {
    {"pyrdown", run_pyramid},     {"pyrdown-rgb", run_pyramid}, {"pyrdown-rgba", run_pyramid},
    {"pyrdown-f32", run_pyramid}, {"pyrup", run_pyramid},       {"pyrup-rgb", run_pyramid},
    {"pyrup-rgba", run_pyramid},  {"pyrup-f32", run_pyramid},   {0}};
