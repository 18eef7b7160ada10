/* Image filters against sums in double precision. tests/cli/test_apply_edges.py has OpenCV. */
#include "support/gpu.h"
#include "support/image.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vksight/convolution.h>

typedef struct style {
    vks_type type, output_type;
    uint32_t channels;
    vks_size kernel_size;
    bool separable;
} style;

static float weights[VKS_CONVOLVE_MAX_WEIGHTS];

/* Steps back towards the image until it is inside. -1 stands for the constant. */
static int32_t source_position(int32_t at, int32_t size, vks_border border) {
    while (at < 0 || at >= size) {
        const int32_t gap = border == VKS_BORDER_REFLECT;
        if (border == VKS_BORDER_CONSTANT)
            return -1;
        if (border == VKS_BORDER_REPLICATE || size == 1)
            at = at < 0 ? 0 : size - 1;
        else if (border == VKS_BORDER_WRAP)
            at += at < 0 ? size : -size;
        else
            at = at < 0 ? -at - gap : 2 * (size - 1) + gap - at;
    }
    return at;
}

static double element(const vks_image *image, const void *data, int32_t x, int32_t y,
                      uint32_t channel) {
    const uint8_t *row = (const uint8_t *)data + (size_t)y * image->row_stride;
    const size_t index = (size_t)x * image->channels + channel;
    return image->type == VKS_TYPE_U8 ? row[index] : (double)((const float *)row)[index];
}

/* `scale` receives the sum of the terms' magnitudes. */
static double filter_at(const vks_filter_desc *desc, const void *input, int32_t x, int32_t y,
                        uint32_t channel, double *scale) {
    const vks_size size = desc->kernel_size;
    const int32_t left = x - (desc->anchor_x < 0 ? size.width / 2 : desc->anchor_x);
    const int32_t top = y - (desc->anchor_y < 0 ? size.height / 2 : desc->anchor_y);
    double sum = desc->delta;
    *scale = fabs(sum);
    for (int32_t j = 0; j < size.height; j++) {
        const int32_t v = source_position(top + j, desc->input.height, desc->border);
        for (int32_t i = 0; i < size.width; i++) {
            const int32_t u = source_position(left + i, desc->input.width, desc->border);
            const double weight = desc->kernel ? desc->kernel[j * size.width + i]
                                               : (double)desc->kernel_x[i] * desc->kernel_y[j];
            const double term =
                u < 0 || v < 0 ? 0 : weight * element(&desc->input, input, u, v, channel);
            sum += term;
            *scale += fabs(term);
        }
    }
    return sum;
}

/* Whole inputs give exact results. Others have the bound of docs/convolution.md. */
static void compare(vks_job *job, const vks_filter_desc *desc, const void *input, bool exact) {
    const void *output = gpu_run(job, input);
    const vks_image shape = vks_job_get_output_port(job, 0)->image;
    assert_true(shape.width == desc->input.width && shape.height == desc->input.height);
    assert_int_equal(shape.type, desc->output_type ? desc->output_type : desc->input.type);
    const vks_size size = desc->kernel_size;
    const int32_t taps = desc->kernel ? size.width * size.height : size.width + size.height;
    for (int32_t i = 0; i < shape.width * shape.height; i++) {
        for (uint32_t c = 0; c < desc->input.channels; c++) {
            const int32_t x = i % shape.width, y = i / shape.width;
            double scale = 0, expected = filter_at(desc, input, x, y, c, &scale);
            if (shape.type == VKS_TYPE_U8)
                expected = rint(fmin(fmax(expected, 0), 255));
            const double actual = element(&shape, output, x, y, c);
            if (!(fabs(actual - expected) <= (exact ? 0 : (taps + 1) * 0x1p-23 * scale)))
                FAIL("%dx%dx%u by %dx%d, border %d: (%d, %d, %u) is %.9g, not %.9g", shape.width,
                     shape.height, shape.channels, size.width, size.height, desc->border, x, y, c,
                     actual, expected);
        }
    }
}

/* Weights are odd multiples of a power of two, small enough that most results lie within a byte. */
static vks_filter_desc describe(style wanted, vks_size size, test_random *random) {
    vks_filter_desc desc;
    vks_filter_defaults(&desc, sizeof desc);
    const uint32_t row = (uint32_t)size.width * wanted.channels + random_bits(random) % 4;
    desc.input = (vks_image){size.width, size.height, wanted.type, wanted.channels,
                             wanted.type == VKS_TYPE_U8 ? row : 4 * row};
    desc.output_type = wanted.output_type;
    desc.kernel_size = wanted.kernel_size;
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        weights[i] = (float)(2 * random_between(random, -2, 1) + 1) / 8;
    if (wanted.separable) {
        desc.kernel_x = weights;
        desc.kernel_y = weights + wanted.kernel_size.width;
    } else {
        desc.kernel = weights;
    }
    desc.anchor_x = random_between(random, -1, wanted.kernel_size.width - 1);
    desc.anchor_y = random_between(random, -1, wanted.kernel_size.height - 1);
    desc.delta = (float)random_between(random, 0, 128);
    return desc;
}

static void check_style(style wanted, vks_size size, vks_border border, test_random *random) {
    vks_filter_desc desc = describe(wanted, size, random);
    desc.border = border;
    vks_job *job = gpu_job(&desc.base);
    const size_t bytes = (size_t)desc.input.row_stride * (size_t)size.height;
    void *input = allocate(bytes, 1);
    if (wanted.type == VKS_TYPE_U8)
        random_fill(random, input, bytes);
    for (size_t i = 0; wanted.type == VKS_TYPE_F32 && i < bytes / 4; i++)
        ((float *)input)[i] = (float)random_between(random, -255, 255);
    compare(job, &desc, input, true);
    if (vks_job_get_output_port(job, 0)->image.type == VKS_TYPE_F32 &&
        wanted.type == VKS_TYPE_F32) {
        for (size_t i = 0; i < bytes / 4; i++)
            ((float *)input)[i] = 1000 * random_signed(random);
        compare(job, &desc, input, false);
    }
    free(input);
    vks_job_destroy(job);
}

static void every_border_from_one_pixel_up(void **state) {
    (void)state;
    static const style styles[] = {{VKS_TYPE_U8, 0, 3, {3, 3}, false},
                                   {VKS_TYPE_F32, 0, 1, {6, 4}, false},
                                   {VKS_TYPE_F32, VKS_TYPE_U8, 2, {5, 3}, true},
                                   {VKS_TYPE_U8, VKS_TYPE_F32, 4, {10, 2}, true}};
    static const vks_size sizes[] = {{1, 1}, {2, 3}, {64, 24}, {67, 35}};
    test_random random = {1};
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        for (vks_border border = 0; border <= VKS_BORDER_REFLECT_101; border++)
            for (size_t j = 0; j < COUNT_OF(sizes); j++)
                check_style(styles[i], sizes[j], border, &random);
}

static void kernel_larger_than_the_image(void **state) {
    (void)state;
    test_random random = {2};
    for (vks_border border = 0; border <= VKS_BORDER_REFLECT_101; border++)
        check_style((style){VKS_TYPE_F32, 0, 1, {41, 17}, false}, (vks_size){7, 5}, border,
                    &random);
}

/* Each new class of kernel compiles a pipeline, so only the long sweep varies them. */
static void seeded_sizes(void **state) {
    (void)state;
    test_random random = {3};
    for (int round = 0; round < (gpu_long_sweeps() ? 100 : 10); round++) {
        style wanted = {VKS_TYPE_U8, 0, (uint32_t)random_between(&random, 1, 4), {3, 3}, false};
        if (round >= 10) {
            wanted.type = (vks_type)random_between(&random, VKS_TYPE_U8, VKS_TYPE_F32);
            wanted.kernel_size.width = random_between(&random, 1, 18);
            wanted.kernel_size.height = random_between(&random, 1, 18);
            wanted.separable = round % 2;
        }
        const int32_t width = random_between(&random, 1, 140);
        const vks_size size = {width, random_between(&random, 1, 70)};
        check_style(wanted, size, (vks_border)(round % 5), &random);
    }
}

/* Enough tiles that each workgroup makes several. */
static void marches(void **state) {
    (void)state;
    const vks_size size = gpu_long_sweeps() ? (vks_size){1921, 1081} : (vks_size){50, 131};
    test_random random = {6};
    check_style((style){VKS_TYPE_U8, 0, 3, {3, 3}, false}, size, VKS_BORDER_CONSTANT, &random);
    check_style((style){VKS_TYPE_F32, 0, 1, {6, 4}, false}, size, VKS_BORDER_WRAP, &random);
}

static void photograph(void **state) {
    (void)state;
    test_image photo = image_load(COLOUR_PHOTO);
    vks_filter_desc desc = describe((style){VKS_TYPE_U8, 0, 3, {3, 3}, false},
                                    (vks_size){photo.width, photo.height}, &(test_random){4});
    desc.input.row_stride = 3 * (uint32_t)photo.width;
    vks_job *job = gpu_job(&desc.base);
    compare(job, &desc, photo.pixels, true);
    vks_job_destroy(job);
    image_free(&photo);
}

#define ASSERT_CHANGE_REFUSED(change, status, words)                                               \
    do {                                                                                           \
        vks_filter_desc desc = good;                                                               \
        (change);                                                                                  \
        ASSERT_REFUSED(gpu_query(&desc.base), status, words);                                      \
    } while (0)

static void refusals(void **state) {
    (void)state;
    const vks_filter_desc good =
        describe((style){VKS_TYPE_U8, 0, 1, {3, 2}, false}, (vks_size){9, 9}, &(test_random){5});
    const vks_status invalid = VKS_INVALID_ARGUMENT;
    ASSERT_CHANGE_REFUSED(desc.input.type = VKS_TYPE_U32, invalid, "input.type");
    ASSERT_CHANGE_REFUSED(desc.input.channels = 5, invalid, "input.channels is 5");
    ASSERT_CHANGE_REFUSED(desc.output_type = VKS_TYPE_U32, invalid, "output_type is 3");
    ASSERT_CHANGE_REFUSED(desc.kernel_size.width = 0, invalid, "kernel_size");
    ASSERT_CHANGE_REFUSED(desc.kernel_size.width = 2049, VKS_UNSUPPORTED, "4098 weights");
    ASSERT_CHANGE_REFUSED(desc.anchor_x = 3, invalid, "anchor_x is 3");
    ASSERT_CHANGE_REFUSED(desc.anchor_y = -2, invalid, "anchor_y is -2");
    ASSERT_CHANGE_REFUSED(desc.border = (vks_border)5, invalid, "border is 5");
    ASSERT_CHANGE_REFUSED(desc.delta = INFINITY, invalid, "delta is inf");
    ASSERT_CHANGE_REFUSED(desc.kernel = NULL, invalid, "kernel is NULL");
    ASSERT_CHANGE_REFUSED(desc.kernel_y = weights, invalid, "so is kernel_y");
    ASSERT_CHANGE_REFUSED((desc.kernel = NULL, desc.kernel_x = weights), invalid,
                          "kernel_y is NULL");
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(every_border_from_one_pixel_up),
                                       GPU_TEST(kernel_larger_than_the_image),
                                       GPU_TEST(seeded_sizes),
                                       GPU_TEST(marches),
                                       GPU_TEST(photograph),
                                       GPU_TEST(refusals)};
    return RUN_GPU_TESTS(tests);
}
