/* The benchmarks of vksight/convolution.h. tools/bench/convolution_torch.py has the same shapes. */
#include "commands/bench/images.h"

#include <string.h>
#include <vksight/convolution.h>

enum { MOST_TAPS = 15 * 15 };

typedef struct shape {
    const char *name;
    uint32_t taps[VKS_CONVOLVE_MAX_AXES]; /* Along each axis. */
    vks_type type;
    bool separable;
} shape;

static const shape shapes[] = {{"convolve-7x1", {7, 1, 1}, VKS_TYPE_F32, false},
                               {"convolve-1x7", {1, 7, 1}, VKS_TYPE_F32, false},
                               {"convolve-3x3", {3, 3, 1}, VKS_TYPE_F32, false},
                               {"convolve-5x5", {5, 5, 1}, VKS_TYPE_F32, false},
                               {"convolve-7x7", {7, 7, 1}, VKS_TYPE_F32, false},
                               {"convolve-15x15", {15, 15, 1}, VKS_TYPE_F32, false},
                               {"convolve-3x3x3", {3, 3, 3}, VKS_TYPE_F32, false},
                               {"filter-3x3", {3, 3, 1}, VKS_TYPE_F32, false},
                               {"filter-3x3-u8", {3, 3, 1}, VKS_TYPE_U8, false},
                               {"separable-7x7", {7, 7, 1}, VKS_TYPE_F32, true}};

/* Also fills in a kernel that averages. */
static const shape *find_shape(const char *name, float kernel[MOST_TAPS]) {
    const shape *found = shapes;
    while (strcmp(found->name, name) != 0)
        found++;
    const uint32_t count =
        found->taps[0] * (found->separable ? 1 : found->taps[1] * found->taps[2]);
    for (uint32_t i = 0; i < count; i++)
        kernel[i] = 1 / (float)count;
    return found;
}

static cli_exit run_convolve(const bench_setup *setup, const char *name) {
    float kernel[MOST_TAPS];
    const shape *chosen = find_shape(name, kernel);
    const vks_image data = bench_large_image(setup, chosen->type, 1);
    /* For a volume, 8192 x 4096 floats become 512 x 512 x 128. */
    const uint32_t across = chosen->taps[2] > 1 ? 16 : 1, down = chosen->taps[2] > 1 ? 8 : 1;
    vks_convolve_desc desc;
    vks_convolve_defaults(&desc, sizeof desc);
    desc.rank = desc.axis_count = 3;
    desc.sizes[0] = (uint32_t)data.width / across;
    desc.sizes[1] = (uint32_t)data.height / down;
    desc.sizes[2] = across * down;
    memcpy(desc.kernel_sizes, chosen->taps, sizeof chosen->taps);
    desc.kernel = kernel;
    return bench_image_plan(setup, name, &desc.base, data);
}

static cli_exit run_filter(const bench_setup *setup, const char *name) {
    float kernel[MOST_TAPS];
    const shape *chosen = find_shape(name, kernel);
    vks_filter_desc desc;
    vks_filter_defaults(&desc, sizeof desc);
    desc.input = bench_large_image(setup, chosen->type, 1);
    desc.kernel_size = (vks_size){(int32_t)chosen->taps[0], (int32_t)chosen->taps[1]};
    if (chosen->separable)
        desc.kernel_x = desc.kernel_y = kernel;
    else
        desc.kernel = kernel;
    return bench_image_plan(setup, name, &desc.base, desc.input);
}

const bench_case bench_convolution_cases[] = {{"convolve-7x1", run_convolve},
                                              {"convolve-1x7", run_convolve},
                                              {"convolve-3x3", run_convolve},
                                              {"convolve-5x5", run_convolve},
                                              {"convolve-7x7", run_convolve},
                                              {"convolve-15x15", run_convolve},
                                              {"convolve-3x3x3", run_convolve},
                                              {"filter-3x3", run_filter},
                                              {"filter-3x3-u8", run_filter},
                                              {"separable-7x7", run_filter},
                                              {NULL, NULL}};
