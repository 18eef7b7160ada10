/* Tensor convolution against Eigen. */
#include "ops/convolution/eigen.h"
#include "support/gpu.h"
#include "support/image.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vksight/convolution.h>

/* Each list ends at its first size of 0. */
typedef struct shape {
    uint32_t sizes[VKS_CONVOLVE_MAX_RANK];
    uint32_t kernel_sizes[VKS_CONVOLVE_MAX_AXES], axes[VKS_CONVOLVE_MAX_AXES];
} shape;

static float kernel[VKS_CONVOLVE_MAX_WEIGHTS];

static size_t product(const uint32_t *sizes, uint32_t count) {
    size_t all = 1;
    for (uint32_t i = 0; i < count; i++)
        all *= sizes[i];
    return all;
}

/* The weights are eighths and never 0, so that whole numbers give exact sums and every tap shows.
 */
static vks_convolve_desc describe(shape wanted, test_random *random) {
    vks_convolve_desc desc;
    vks_convolve_defaults(&desc, sizeof desc);
    for (; desc.rank < VKS_CONVOLVE_MAX_RANK && wanted.sizes[desc.rank]; desc.rank++)
        desc.sizes[desc.rank] = wanted.sizes[desc.rank];
    while (desc.axis_count < VKS_CONVOLVE_MAX_AXES && wanted.kernel_sizes[desc.axis_count])
        desc.axis_count++;
    memcpy(desc.kernel_sizes, wanted.kernel_sizes, sizeof desc.kernel_sizes);
    memcpy(desc.axes, wanted.axes, sizeof desc.axes);
    for (size_t i = 0; i < COUNT_OF(kernel); i++)
        kernel[i] = (float)(2 * random_between(random, -8, 7) + 1) / 8;
    desc.kernel = kernel;
    return desc;
}

static double *widen(const float *values, size_t count, bool absolute) {
    double *wide = allocate(count, sizeof *wide);
    for (size_t i = 0; i < count; i++)
        wide[i] = absolute ? fabsf(values[i]) : values[i];
    return wide;
}

static double *run_eigen(const vks_convolve_desc *desc, const float *input, bool absolute,
                         size_t *count) {
    uint32_t sizes[EIGEN_RANK];
    for (uint32_t i = 0; i < EIGEN_RANK; i++)
        sizes[i] = i < desc->rank ? desc->sizes[i] : 1;
    double *tensor = widen(input, product(sizes, EIGEN_RANK), absolute);
    double *weights = widen(desc->kernel, product(desc->kernel_sizes, desc->axis_count), absolute);
    double *result = allocate(product(sizes, EIGEN_RANK), sizeof *result);
    *count = eigen_convolve(tensor, sizes, weights, desc->kernel_sizes, desc->axes,
                            desc->axis_count, result);
    free(tensor);
    free(weights);
    return result;
}

/* The bound is that of docs/convolution.md. */
static void compare(vks_job *job, const vks_convolve_desc *desc, const float *input, bool exact) {
    const float *actual = gpu_run(job, input);
    size_t count = 0;
    double *expected = run_eigen(desc, input, false, &count);
    double *scale = exact ? NULL : run_eigen(desc, input, true, &count);
    assert_int_equal(vks_job_get_output_port(job, 0)->data_size, count * sizeof(float));
    const double roundings = (double)product(desc->kernel_sizes, desc->axis_count) + 1;
    for (size_t i = 0; i < count; i++)
        if (actual[i] != expected[i] &&
            !(scale && fabs(actual[i] - expected[i]) <= roundings * 0x1p-23 * scale[i]))
            FAIL("sizes %u %u %u... by %u %u %u along %u %u %u: result %zu is %.9g, not %.9g",
                 desc->sizes[0], desc->sizes[1], desc->sizes[2], desc->kernel_sizes[0],
                 desc->kernel_sizes[1], desc->kernel_sizes[2], desc->axes[0], desc->axes[1],
                 desc->axes[2], i, actual[i], expected[i]);
    free(expected);
    free(scale);
}

/* With fractions, with whole numbers, and with an infinity that must reach no other results. */
static void check_shape(shape wanted, test_random *random) {
    const vks_convolve_desc desc = describe(wanted, random);
    const size_t count = product(desc.sizes, desc.rank);
    vks_job *job = gpu_job(&desc.base);
    float *input = allocate(count, sizeof *input);
    for (size_t i = 0; i < count; i++)
        input[i] = 1000 * random_signed(random);
    compare(job, &desc, input, false);
    for (size_t i = 0; i < count; i++)
        input[i] = (float)random_between(random, -100, 100);
    compare(job, &desc, input, true);
    input[random_between(random, 0, (int32_t)count - 1)] = INFINITY;
    compare(job, &desc, input, true);
    free(input);
    vks_job_destroy(job);
}

static void every_arrangement_of_axes(void **state) {
    (void)state;
    static const shape shapes[] = {
        {{1}, {1}, {0}},
        {{7}, {7}, {0}},
        {{4300}, {5}, {0}},                               /* One long row, folded into tiles. */
        {{2100, 3}, {4}, {0}},                            /* A few of them. */
        {{70, 67}, {6}, {0}},                             /* Many short ones. */
        {{3, 1500}, {3}, {1}},                            /* Channels join the axis. */
        {{65, 35, 2}, {3}, {1}},                          /* A wide batch does not. */
        {{66, 26}, {3, 3}, {0, 1}},                       /* Exactly one tile. */
        {{131, 2, 70}, {3, 2}, {2, 0}},                   /* Axes out of order. */
        {{67, 35, 9}, {3, 3, 3}, {0, 1, 2}},              /* Marches, the last one short. */
        {{2, 9, 2, 5, 3, 6, 1, 2}, {3, 3, 2}, {5, 3, 1}}, /* A batch on every side. */
        {{33, 4, 2, 5, 2, 4, 2}, {3, 2, 3}, {1, 5, 3}},   /* No taps along memory. */
        {{5, 6, 7}, {1, 1, 1}, {0, 1, 2}}};
    test_random random = {1};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_shape(shapes[i], &random);
}

static void large_kernels_go_in_pieces(void **state) {
    (void)state;
    static const shape shapes[] = {{{68, 67}, {64, 64}, {0, 1}},
                                   {{31, 9, 12}, {4, 9}, {1, 2}},
                                   {{17, 18, 17}, {16, 16, 16}, {2, 0, 1}},
                                   {{4110}, {VKS_CONVOLVE_MAX_WEIGHTS}, {0}}};
    test_random random = {2};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_shape(shapes[i], &random);
}

/* Enough tiles that each workgroup makes several: along rows, a folded row, and planes. */
static void marches(void **state) {
    (void)state;
    const uint32_t length = gpu_long_sweeps() ? 100001 : 401;
    const shape shapes[] = {{{5, length}, {3, 3}, {0, 1}},
                            {{62 * length}, {5}, {0}},
                            {{4, 4, length / 5}, {3, 3, 3}, {0, 1, 2}}};
    test_random random = {6};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_shape(shapes[i], &random);
}

static shape random_shape(test_random *random, int32_t most_taps) {
    shape made = {0};
    const int32_t rank = random_between(random, 1, 5);
    uint32_t order[5] = {0}, room = 20000;
    for (int32_t i = 0; i < rank; i++) {
        const int32_t other = random_between(random, 0, i);
        order[i] = (uint32_t)i;
        order[i] = order[other];
        order[other] = (uint32_t)i;
    }
    for (int32_t i = 0; i < rank; i++) {
        const uint32_t most = random_bits(random) % 2 ? 150 : 6;
        made.sizes[order[i]] = 1 + random_bits(random) % (most < room ? most : room);
        room /= made.sizes[order[i]];
    }
    const int32_t axis_count = random_between(random, 1, rank < 3 ? rank : 3);
    for (int32_t i = 0; i < axis_count; i++) {
        const uint32_t taps = (uint32_t)random_between(random, 1, most_taps);
        made.axes[i] = order[i];
        made.kernel_sizes[i] = taps < made.sizes[order[i]] ? taps : made.sizes[order[i]];
    }
    return made;
}

/* Each new class of kernel compiles a pipeline, so only the long sweep tries many. */
static void seeded_shapes(void **state) {
    (void)state;
    test_random random = {3};
    for (int round = 0; round < (gpu_long_sweeps() ? 300 : 16); round++)
        check_shape(random_shape(&random, round < 16 || round % 2 ? 3 : 16), &random);
}

static void photograph(void **state) {
    (void)state;
    test_image photo = image_load(COLOUR_PHOTO);
    float *input = allocate(image_bytes(&photo), sizeof *input);
    for (size_t i = 0; i < image_bytes(&photo); i++)
        input[i] = (float)photo.pixels[i] / 255;
    const vks_convolve_desc desc =
        describe((shape){{3, (uint32_t)photo.width, (uint32_t)photo.height}, {3, 3}, {1, 2}},
                 &(test_random){4});
    vks_job *job = gpu_job(&desc.base);
    compare(job, &desc, input, false);
    vks_job_destroy(job);
    free(input);
    image_free(&photo);
}

static void refusals(void **state) {
    (void)state;
    static const struct {
        shape wanted;
        vks_status status;
        const char *words;
    } cases[] = {{{{0}, {1}, {0}}, VKS_INVALID_ARGUMENT, "rank is 0"},
                 {{{9}, {0}, {0}}, VKS_INVALID_ARGUMENT, "axis_count is 0"},
                 {{{9}, {3, 3}, {0, 1}}, VKS_INVALID_ARGUMENT, "axis_count is 2"},
                 {{{9, 9}, {3, 3}, {0, 2}}, VKS_INVALID_ARGUMENT, "axes[1] is 2"},
                 {{{9, 9}, {3, 3}, {1, 1}}, VKS_INVALID_ARGUMENT, "axes[1] is 1 again"},
                 {{{9, 2}, {3}, {1}}, VKS_INVALID_ARGUMENT, "kernel_sizes[0] is 3"},
                 {{{99, 99}, {65, 64}, {0, 1}}, VKS_UNSUPPORTED, "4160 weights"},
                 {{{65536, 65536, 65536, 65536}, {1}, {0}}, VKS_UNSUPPORTED, "sizes multiply"},
                 {{{32768, 32768}, {1}, {0}}, VKS_UNSUPPORTED, "the tensor would take"}};
    test_random random = {5};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vks_convolve_desc desc = describe(cases[i].wanted, &random);
        ASSERT_REFUSED(gpu_query(&desc.base), cases[i].status, cases[i].words);
    }
    vks_convolve_desc desc = describe((shape){{9, 9}, {3}, {0}}, &random);
    kernel[2] = NAN;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "kernel[2] is nan");
    desc.kernel = NULL;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "kernel is NULL");
    desc.sizes[1] = 0;
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "sizes[1] is 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(every_arrangement_of_axes),
                                       GPU_TEST(large_kernels_go_in_pieces),
                                       GPU_TEST(marches),
                                       GPU_TEST(seeded_shapes),
                                       GPU_TEST(photograph),
                                       GPU_TEST(refusals)};
    return RUN_GPU_TESTS(tests);
}
