/* What the seeded cases do not reach: special values, large images, frames and chains. */
#include "ops/images/device.h"
#include "support/image.h"
#include "support/random.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static image_case float_row(image_op op, float *values, size_t count) {
    return (image_case){.op = op,
                        .input = {(int32_t)count, 1, VKS_TYPE_F32, 1, (uint32_t)(4 * count)},
                        .pixels = (uint8_t *)values};
}

static image_case grey_case(image_op op, const test_image *image) {
    return (image_case){
        .op = op,
        .input = {image->width, image->height, VKS_TYPE_U8, 1, (uint32_t)image->width},
        .pixels = image->pixels,
        .bins = 256,
        .high = 256,
        .tiles = {8, 8},
        .clip_limit = 2};
}

static void extremes_of_special_floats(void **state) {
    (void)state;
    float rows[][5] = {{NAN, 3, -INFINITY, INFINITY, -NAN},
                       {NAN, NAN, NAN, NAN, NAN},
                       {0, -0.0F, 0, -0.0F, 0},
                       {-0.0F, 0, FLT_TRUE_MIN, -FLT_TRUE_MIN, 0},
                       {INFINITY, INFINITY, INFINITY, INFINITY, INFINITY}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const image_case item = float_row(OP_MINMAX, rows[i], COUNT_OF(rows[i]));
        check_case(&item);
    }
}

static void masked_and_padding_floats_do_not_spread(void **state) {
    (void)state;
    float values[] = {1, NAN, 2, NAN, 4, 8, INFINITY};
    uint8_t mask[] = {1, 0, 128, 255, 2, 0};
    image_case item = {.op = OP_SUM,
                       .input = {3, 2, VKS_TYPE_F32, 1, 16},
                       .pixels = (uint8_t *)values,
                       .mask = {3, 2, VKS_TYPE_U8, 1, 3},
                       .mask_pixels = mask};
    check_case(&item);

    values[1] = values[6] = 16;
    item.mask = (vks_image){0};
    item.mask_pixels = NULL;
    const image_op ops[] = {OP_SUM, OP_INTEGRAL, OP_PYRDOWN, OP_PYRUP};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        item.op = ops[i];
        check_case(&item);
    }
}

static void floats_beside_the_edges_of_bins(void **state) {
    (void)state;
    enum { BINS = VKS_HISTOGRAM_MAX_BINS };
    static const float ranges[][2] = {
        {-0.7F, 1.3F}, {0, 1e-20F}, {1e6F, 1e6F + 8}, {-1e37F, 1e37F}};
    static float values[3 * (BINS + 1) + 5] = {NAN, INFINITY, -INFINITY, -NAN, -0.0F};
    /* With few bins, their edges fit in shared memory. */
    for (size_t i = 0; i < 2 * COUNT_OF(ranges); i++) {
        image_case item = float_row(OP_HISTOGRAM, values, COUNT_OF(values));
        item.bins = (i % 2 ? BINS : 256) - (uint32_t)i / 2;
        item.low = ranges[i / 2][0];
        item.high = ranges[i / 2][1];
        for (uint32_t bin = 0; bin <= BINS; bin++) {
            const float edge = item.low + (item.high - item.low) / (float)item.bins * (float)bin;
            values[5 + 3 * bin] = nextafterf(edge, -INFINITY);
            values[6 + 3 * bin] = edge;
            values[7 + 3 * bin] = nextafterf(edge, INFINITY);
        }
        check_case(&item);
    }
}

static void special_floats_become_bytes(void **state) {
    (void)state;
    float values[] = {NAN, -INFINITY, INFINITY, 1e20F, 0.5F, 1.5F, 254.5F};
    image_case item = float_row(OP_CONVERT, values, COUNT_OF(values));
    item.type = VKS_TYPE_U8;
    item.scale = 1;
    const any_desc desc = describe_case(&item);
    vks_job *job = gpu_job(&desc.base);
    assert_memory_equal(gpu_run(job, values), ((uint8_t[]){0, 0, 255, 255, 0, 2, 254}),
                        COUNT_OF(values));
    vks_job_destroy(job);
}

/* Lanes take several batches of these, and a last one that is not full. The extremes are
 * rare, and anywhere. A row of 1104 pixels is aligned, and one of 1101 is not. */
static void long_rows_with_rare_extremes(void **state) {
    (void)state;
    test_random random = {7};
    for (uint32_t form = 0; form < 8; form++) {
        const uint32_t channels = 1 + form / 2;
        test_image noise = image_noise(form % 2 ? 1101 : 1104, 150, (int32_t)channels, form);
        const int32_t last = (int32_t)image_bytes(&noise) - 1;
        for (int32_t i = 0; i <= last; i++)
            noise.pixels[i] = (uint8_t)(1 + noise.pixels[i] % 254);
        for (uint32_t i = 0; i < 6 * channels; i++)
            noise.pixels[random_between(&random, 0, last)] = i % 2 ? 255 : 0;
        for (int i = 0; i < 9; i++) {
            image_case item = grey_case((image_op)(OP_SUM + i / 3), &noise);
            item.input.channels = channels;
            item.input.row_stride *= channels;
            item.to = (vks_reduce_to)(i % 3);
            check_case(&item);
        }
        image_free(&noise);
    }
}

/* Above 2^32 / 255 pixels. */
static const vks_size large = {4208, 4099};

static void sums_pass_32_bits(void **state) {
    (void)state;
    test_image white = image_create(large.width, large.height, 1);
    memset(white.pixels, 255, image_bytes(&white));
    const image_case item = grey_case(OP_SUM, &white);
    const any_desc desc = describe_case(&item);
    vks_job *job = gpu_job(&desc.base);
    assert_int_equal(*(const uint64_t *)gpu_run(job, white.pixels), 255ULL * image_bytes(&white));
    vks_job_destroy(job);
    image_free(&white);
}

/* Only these fill a GPU, so that lanes take their longest walks. */
static void large_images(void **state) {
    (void)state;
    if (!gpu_long_sweeps())
        skip();
    test_image photograph = image_load(GREY_PHOTO);
    for (image_op op = OP_TRANSPOSE; op < OP_COUNT; op++) {
        const int32_t divisor = op == OP_PYRUP ? 2 : 1;
        test_image image = image_crop(
            &photograph, (vks_rect){0, 0, large.width / divisor, large.height / divisor});
        image_case item = grey_case(op, &image);
        item.to = op == OP_MINMAX ? VKS_REDUCE_TO_ROW : VKS_REDUCE_TO_PIXEL;
        if (op == OP_INTEGRAL)
            item.input.height = VKS_INTEGRAL_MAX_NARROW_PIXELS / large.width;
        check_case(&item);
        image_free(&image);
    }
    image_free(&photograph);
}

static void integral_passes_32_bits(void **state) {
    (void)state;
    /* No such result fits the 128 MiB that lavapipe or the portable floor can bind. */
    if (vks_runner_get_device(gpu_runner())->properties.limits.maxStorageBufferRange <= 128u
                                                                                            << 20 ||
        gpu_runner_desc().portable_floor)
        skip();
    test_image white = image_create(large.width, large.height, 1);
    memset(white.pixels, 255, image_bytes(&white));
    image_case item = grey_case(OP_INTEGRAL, &white);
    item.wide = true;
    check_case(&item);
    image_free(&white);
}

static void clahe_with_large_tiles_and_a_new_limit(void **state) {
    (void)state;
    test_image image = image_load_part(GREY_PHOTO, (vks_rect){0, 0, 501, 203});
    image_case item = grey_case(OP_CLAHE, &image);
    item.tiles = (vks_size){2, 1};
    const any_desc desc = describe_case(&item);
    vks_job *job = gpu_job(&desc.base);
    gpu_run(job, image.pixels);
    check_output(&item, job);

    vks_plan *plan = vks_job_get_plan(job, 0);
    item.clip_limit = 1.25;
    ASSERT_OK(vks_clahe_set_clip_limit(plan, 0, item.clip_limit, &test_error));
    ASSERT_REFUSED(vks_clahe_set_clip_limit(plan, 0, -1, &test_error), VKS_INVALID_ARGUMENT,
                   "clip_limit is -1");
    ASSERT_REFUSED(vks_clahe_set_clip_limit(plan, 1, 2, &test_error), VKS_INVALID_ARGUMENT, "slot");
    gpu_run(job, image.pixels);
    check_output(&item, job);
    vks_job_destroy(job);
    image_free(&image);
}

static void frames_become_upright_grey(void **state) {
    (void)state;
    test_image stored = image_load_part(COLOUR_PHOTO, (vks_rect){0, 0, 37, 22});
    test_image turned = image_turn_clockwise(&stored);
    for (int i = 0; i < 4; i++) {
        const test_image *upright = i / 2 ? &turned : &stored;
        image_case item = grey_case(OP_GREY, upright);
        item.input.channels = 3;
        item.input.row_stride *= 3;
        item.blue_first = i % 2;
        vks_grey_desc desc;
        vks_grey_defaults(&desc, sizeof desc);
        desc.frame = image_frame(&stored);
        desc.frame.format = item.blue_first ? VKS_FORMAT_BGR8 : VKS_FORMAT_RGB8;
        desc.frame.rotation = i / 2 ? 90 : 0;
        vks_job *job = gpu_job(&desc.base);
        gpu_run(job, stored.pixels);
        check_output(&item, job);
        vks_job_destroy(job);
    }
    image_free(&turned);
    image_free(&stored);
}

static void copies_any_size(void **state) {
    (void)state;
    static const size_t sizes[] = {1, 7, 8192, 3 * 8192 + 21};
    static uint8_t bytes[4 * 8192];
    random_fill(&(test_random){1}, bytes, sizeof bytes);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        vks_copy_desc desc;
        vks_copy_defaults(&desc, sizeof desc);
        desc.size = sizes[i];
        vks_job *job = gpu_job(&desc.base);
        assert_memory_equal(gpu_run(job, bytes), bytes, sizes[i]);
        vks_job_destroy(job);
    }
}

static vks_image output_of(const vks_plan_desc *desc) {
    vks_plan_info info = {.struct_size = sizeof info};
    ASSERT_OK(vks_plan_query(vks_runner_get_context(gpu_runner()), desc, &info, &test_error));
    return info.outputs[0].image;
}

/* One command buffer must give the boxes that the reference's CLAHE gives. */
static void clahe_feeds_hog(void **state) {
    (void)state;
    test_image image = image_load_part(GREY_PHOTO, (vks_rect){0, 0, 75, 131});
    const image_case item = grey_case(OP_CLAHE, &image);
    vks_grey_desc grey;
    vks_grey_defaults(&grey, sizeof grey);
    grey.frame = image_frame(&image);
    any_desc clahe = describe_case(&item);
    clahe.clahe.input = output_of(&grey.base);
    vks_hog_desc hog;
    vks_hog_detect_defaults(&hog, sizeof hog, NULL);
    hog.frame = grey.frame;
    hog.thresholds[0] = -100;
    hog.grouping = VKS_GROUP_NONE;
    vks_job *alone = gpu_job(&hog.base), *chained = NULL;

    hog.frame.row_stride = output_of(&clahe.base).row_stride;
    vks_job_desc chain;
    vks_job_defaults(&chain, sizeof chain);
    chain.plans[0] = &grey.base;
    chain.plans[1] = &clahe.base;
    chain.plans[2] = &hog.base;
    ASSERT_OK(vks_job_create_chain(gpu_runner(), &chain, &chained, &test_error));
    const vks_box_list *boxes = gpu_run(chained, image.pixels);

    reference expected = reference_of(&item);
    for (size_t i = 0; i < expected.count; i++)
        image.pixels[i] = (uint8_t)expected.values[i];
    assert_true(boxes->count >= 30);
    assert_memory_equal(boxes, gpu_run(alone, image.pixels),
                        sizeof *boxes + boxes->count * sizeof(vks_box));
    reference_free(&expected);
    vks_job_destroy(alone);
    vks_job_destroy(chained);
    image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(extremes_of_special_floats),
                                       GPU_TEST(masked_and_padding_floats_do_not_spread),
                                       GPU_TEST(floats_beside_the_edges_of_bins),
                                       GPU_TEST(special_floats_become_bytes),
                                       GPU_TEST(long_rows_with_rare_extremes),
                                       GPU_TEST(sums_pass_32_bits),
                                       GPU_TEST(large_images),
                                       GPU_TEST(integral_passes_32_bits),
                                       GPU_TEST(clahe_with_large_tiles_and_a_new_limit),
                                       GPU_TEST(frames_become_upright_grey),
                                       GPU_TEST(copies_any_size),
                                       GPU_TEST(clahe_feeds_hog)};
    return RUN_GPU_TESTS(tests);
}
