#include "ops/edges/reference.h"
#include "support/gpu.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <vksight/lines.h>

static vks_nonzero_desc describe(vks_image input, uint32_t max_points) {
    vks_nonzero_desc desc;
    vks_nonzero_defaults(&desc, sizeof desc);
    desc.input = input;
    desc.max_points = max_points;
    return desc;
}

/* `input` is the picture `marked` as the description lays it out. */
static void compare(const vks_nonzero_desc *desc, const void *input, const test_image *marked) {
    vks_job *job = gpu_job(&desc->base);
    const vks_point_list *list = gpu_run(job, input);
    const uint32_t room = desc->max_points ? desc->max_points : UINT32_MAX;
    uint32_t found = 0;
    for (int32_t i = 0; i < marked->width * marked->height; i++) {
        if (!marked->pixels[i] || found++ >= room)
            continue;
        const vks_point point = vks_points(list)[found - 1];
        if (point.x != i % marked->width || point.y != i / marked->width)
            FAIL("%dx%d: point %u is (%d, %d), not pixel %d", marked->width, marked->height,
                 found - 1, point.x, point.y, i);
    }
    assert_int_equal(list->found, found);
    assert_int_equal(list->count, found < room ? found : room);
    assert_int_equal(list->truncated, found > room);
    vks_job_destroy(job);
}

static void check_bytes(const test_image *marked, uint32_t gap, uint32_t max_points) {
    const uint32_t stride = (uint32_t)marked->width + gap;
    const vks_nonzero_desc desc =
        describe((vks_image){marked->width, marked->height, VKS_TYPE_U8, 1, stride}, max_points);
    uint8_t *input = spread_rows(marked, stride);
    compare(&desc, input, marked);
    free(input);
}

static void check_floats(const test_image *marked, uint32_t gap) {
    static const float zeros[] = {0.0f, -0.0f}, others[] = {1, -2, 1e-45f, INFINITY, NAN};
    const size_t width = (size_t)marked->width, stride = width + gap;
    const vks_nonzero_desc desc = describe(
        (vks_image){marked->width, marked->height, VKS_TYPE_F32, 1, 4 * (uint32_t)stride}, 0);
    float *input = allocate(stride * (size_t)marked->height, sizeof *input);
    for (size_t i = 0; i < stride * (size_t)marked->height; i++) {
        const bool set = i % stride >= width || marked->pixels[i / stride * width + i % stride];
        input[i] = set ? others[i % COUNT_OF(others)] : zeros[i % COUNT_OF(zeros)];
    }
    compare(&desc, input, marked);
    free(input);
}

static test_image scatter(int32_t width, int32_t height, int32_t percent, test_random *random) {
    test_image marked = image_create(width, height, 1);
    for (size_t i = 0; i < image_bytes(&marked); i++)
        if (random_between(random, 0, 99) < percent)
            marked.pixels[i] = (uint8_t)(1u << random_bits(random) % 8);
    return marked;
}

static void seeded_sizes(void **state) {
    (void)state;
    static const int32_t percents[] = {100, 0, 1, 50, 97};
    test_random random = {1};
    for (int32_t round = 0; round < (gpu_long_sweeps() ? 200 : 30); round++) {
        const int32_t width = round < 6 ? 1 + round / 2 : random_between(&random, 1, 200);
        const int32_t height = round < 6 ? 1 + round % 2 : random_between(&random, 1, 150);
        test_image marked = scatter(width, height, percents[round % 5], &random);
        check_bytes(&marked, random_bits(&random) % 4, round % 3 == 2 ? 300 : 0);
        check_floats(&marked, random_bits(&random) % 4);
        image_free(&marked);
    }
}

static void list_that_is_just_full(void **state) {
    (void)state;
    test_image marked = scatter(33, 2, 100, &(test_random){2});
    for (uint32_t room = 65; room <= 67; room++)
        check_bytes(&marked, 0, room);
    image_free(&marked);
}

/* More than 2048 x 128 marks, so that each workgroup takes two rounds. */
static void tall_image(void **state) {
    (void)state;
    test_image marked = scatter(257, 29200, 1, &(test_random){3});
    check_bytes(&marked, 0, 100000);
    image_free(&marked);
}

static void refusals(void **state) {
    (void)state;
    vks_nonzero_desc desc = describe((vks_image){4, 4, VKS_TYPE_U32, 1, 0}, 0);
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "input.type");
    desc = describe((vks_image){4, 4, VKS_TYPE_U8, 2, 0}, 0);
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_INVALID_ARGUMENT, "input.channels is 2");
    desc = describe((vks_image){VKS_IMAGE_MAX_SIDE, VKS_IMAGE_MAX_SIDE, VKS_TYPE_U8, 1, 0}, 0);
    ASSERT_REFUSED(gpu_query(&desc.base), VKS_UNSUPPORTED, "max_points");
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(seeded_sizes), GPU_TEST(list_that_is_just_full),
                                       GPU_TEST(tall_image), GPU_TEST(refusals)};
    return RUN_GPU_TESTS(tests);
}
