/* The benchmarks of conversions, reductions, histograms and pyramids. A name's ending gives the
 * input: -f32 for floats, -rgb or -rgba for colour, and otherwise grey bytes. */
#include "commands/bench/images.h"

#include <string.h>
#include <vksight/vksight.h>

static vks_image input_for(const bench_setup *setup, const char *name) {
    const uint32_t colours = strstr(name, "-rgba") ? 4 : 3;
    return bench_large_image(setup, strstr(name, "-f32") ? VKS_TYPE_F32 : VKS_TYPE_U8,
                             strstr(name, "-rgb") ? colours : 1);
}

/* For results with four times the input's bytes. */
static vks_image quarter_for(const bench_setup *setup, const char *name) {
    vks_image image = input_for(setup, name);
    if (bench_is_large(setup)) {
        image.width /= 2;
        image.height /= 2;
    }
    return image;
}

static cli_exit run_grey(const bench_setup *setup, const char *name) {
    vks_grey_desc desc;
    vks_grey_defaults(&desc, sizeof desc);
    desc.input = input_for(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_convert(const bench_setup *setup, const char *name) {
    vks_convert_desc desc;
    vks_convert_defaults(&desc, sizeof desc);
    desc.input = quarter_for(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_transpose(const bench_setup *setup, const char *name) {
    vks_transpose_desc desc;
    vks_transpose_defaults(&desc, sizeof desc);
    desc.input = input_for(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_integral(const bench_setup *setup, const char *name) {
    vks_integral_desc desc;
    vks_integral_defaults(&desc, sizeof desc);
    desc.input = input_for(setup, name);
    /* About the most whose sums fit 32 bits. */
    if (bench_is_large(setup))
        desc.input.width = desc.input.height = 4096;
    desc.wide = desc.input.type == VKS_TYPE_U8 &&
                desc.input.width * desc.input.height > VKS_INTEGRAL_MAX_NARROW_PIXELS;
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_reduction(const bench_setup *setup, const char *name) {
    vks_reduce_desc desc;
    (strstr(name, "minmax") ? vks_minmax_defaults : vks_sum_defaults)(&desc, sizeof desc);
    desc.input = input_for(setup, name);
    if (strstr(name, "-to-"))
        desc.to = strstr(name, "-to-row") ? VKS_REDUCE_TO_ROW : VKS_REDUCE_TO_COLUMN;
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_histogram(const bench_setup *setup, const char *name) {
    vks_histogram_desc desc;
    vks_histogram_defaults(&desc, sizeof desc);
    desc.input = input_for(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_equalize(const bench_setup *setup, const char *name) {
    vks_equalize_desc desc;
    vks_equalize_defaults(&desc, sizeof desc);
    desc.input = input_for(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_clahe(const bench_setup *setup, const char *name) {
    vks_clahe_desc desc;
    vks_clahe_defaults(&desc, sizeof desc);
    desc.input = input_for(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

static cli_exit run_pyramid(const bench_setup *setup, const char *name) {
    const bool up = strstr(name, "pyrup") != NULL;
    vks_pyramid_desc desc;
    (up ? vks_pyrup_defaults : vks_pyrdown_defaults)(&desc, sizeof desc);
    desc.input = (up ? quarter_for : input_for)(setup, name);
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

const bench_case bench_pixels_cases[] = {{"grey-rgb", run_grey},
                                         {"grey-rgba", run_grey},
                                         {"convert", run_convert},
                                         {"transpose", run_transpose},
                                         {"transpose-rgb", run_transpose},
                                         {"transpose-f32", run_transpose},
                                         {"integral", run_integral},
                                         {"integral-f32", run_integral},
                                         {"sum", run_reduction},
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
                                         {"histogram", run_histogram},
                                         {"histogram-rgb", run_histogram},
                                         {"histogram-rgba", run_histogram},
                                         {"histogram-f32", run_histogram},
                                         {"equalize", run_equalize},
                                         {"clahe", run_clahe},
                                         {"pyrdown", run_pyramid},
                                         {"pyrdown-rgb", run_pyramid},
                                         {"pyrdown-rgba", run_pyramid},
                                         {"pyrdown-f32", run_pyramid},
                                         {"pyrup", run_pyramid},
                                         {"pyrup-rgb", run_pyramid},
                                         {"pyrup-rgba", run_pyramid},
                                         {"pyrup-f32", run_pyramid},
                                         {NULL, NULL}};
