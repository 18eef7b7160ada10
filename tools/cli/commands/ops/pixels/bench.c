/* The benchmarks of vksight/pixels.h. */
#include "commands/bench/images.h"

#include <vksight/pixels.h>

static cli_exit run_copy(const bench_setup *setup, const char *name) {
    vks_copy_desc desc;
    const vks_image input = bench_describe_copy(setup, &desc);
    return bench_image_plan(setup, name, &desc.base, input);
}

static cli_exit run_grey(const bench_setup *setup, const char *name) {
    vks_grey_desc desc;
    vks_grey_defaults(&desc, sizeof desc);
    desc.input = bench_named_image(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_convert(const bench_setup *setup, const char *name) {
    vks_convert_desc desc;
    vks_convert_defaults(&desc, sizeof desc);
    desc.input = bench_quarter_image(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_transpose(const bench_setup *setup, const char *name) {
    vks_transpose_desc desc;
    vks_transpose_defaults(&desc, sizeof desc);
    desc.input = bench_named_image(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_integral(const bench_setup *setup, const char *name) {
    vks_integral_desc desc;
    vks_integral_defaults(&desc, sizeof desc);
    desc.input = bench_named_image(setup, name);
    /* About the most whose sums fit 32 bits. */
    if (bench_is_large(setup))
        desc.input.width = desc.input.height = 4096;
    desc.wide = desc.input.type == VKS_TYPE_U8 &&
                desc.input.width * desc.input.height > VKS_INTEGRAL_MAX_NARROW_PIXELS;
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

const bench_case bench_pixels_cases[] = {{"copy", run_copy},
                                         {"grey-rgb", run_grey},
                                         {"grey-rgba", run_grey},
                                         {"convert", run_convert},
                                         {"transpose", run_transpose},
                                         {"transpose-rgb", run_transpose},
                                         {"transpose-f32", run_transpose},
                                         {"integral", run_integral},
                                         {"integral-f32", run_integral},
                                         {0}};
