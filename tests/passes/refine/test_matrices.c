/* Cooperative matrices change a refiner's scores only by rounding. test_reference.py holds the
 * other kernels against an independent reference. */
#include "gpu/context.h"
#include "ops/hog/harness.h"
#include "support/matrices.h"
#include "support/refiner.h"

#include <stdlib.h>

/* With 16 bits alone, scores of pedestrians are off by up to 1.5e-3. */
#define TOLERANCE 1e-4

static vks_limits *limits_in_use(void) {
    return &vks_runner_get_context(gpu_runner())->limits;
}

/* The floor's workgroups are too small, and so are SwiftShader's. */
static bool has_room(uint32_t kibibytes) {
    return limits_in_use()->invocations >= 640 && limits_in_use()->shared_bytes >= 1024 * kibibytes;
}

static const vks_box_list *list_of(const hog_run *run, size_t item, size_t items) {
    return (const void *)((const char *)run->output + item * run->info->outputs[0].size / items);
}

/* Returns whether the fast path was taken. */
static bool check(const vks_hog_desc *desc, const void *pixels) {
    limits_in_use()->matrices = false;
    const hog_run plain = hog_start(desc, pixels);
    use_matrices(gpu_runner());
    const hog_run fast = hog_start(desc, pixels);
    for (size_t item = 0; item < desc->batch_size; item++) {
        const vks_box_list *expected = list_of(&plain, item, desc->batch_size);
        const vks_box_list *found = list_of(&fast, item, desc->batch_size);
        assert_true(expected->count > 1);
        assert_int_equal(found->count, expected->count);
        for (uint32_t i = 0; i < expected->count; i++) {
            vks_box box = vks_boxes(found)[i];
            assert_float_equal(box.score, vks_boxes(expected)[i].score, TOLERANCE);
            box.score = vks_boxes(expected)[i].score;
            assert_memory_equal(&box, &vks_boxes(expected)[i], sizeof box);
        }
    }
    const bool taken = fast.info->pass_count < plain.info->pass_count;
    vks_job_destroy(fast.job);
    vks_job_destroy(plain.job);
    return taken;
}

static vks_hog_desc all_boxes(const vks_model *model) {
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, model, &colour);
    desc.max_proposals = gpu_long_sweeps() ? 32 : 8;
    desc.thresholds[0] = -100;
    return desc;
}

static bool check_shape(vks_refiner shape) {
    vks_model *model = model_with_refiner(shape, 5);
    const vks_hog_desc desc = all_boxes(model);
    const bool taken = check(&desc, colour.pixels);
    vks_model_destroy(model);
    return taken;
}

static vks_refiner trained_shape(vks_size crop) {
    return (vks_refiner){.crop = crop,
                         .layer_count = 4,
                         .layers = {{16, 1}, {32, 2}, {48, 2}, {64, 2}},
                         .hidden = 64};
}

/* NVIDIA's 48 KiB hold all of them, and lavapipe's 32 KiB only the smaller ones. */
static void the_trainers_shapes_and_pedestrians(void **state) {
    (void)state;
    const vks_size smaller[] = {{64, 96}, {128, 32}, {32, 128}, {96, 64}};
    const vks_size larger[] = {{96, 96}, {128, 64}};
    for (size_t i = 0; i < (gpu_long_sweeps() ? COUNT_OF(smaller) : 1); i++)
        assert_int_equal(check_shape(trained_shape(smaller[i])), has_room(32));
    for (size_t i = 0; gpu_long_sweeps() && i < COUNT_OF(larger); i++)
        assert_int_equal(check_shape(trained_shape(larger[i])), has_room(48));
    const vks_hog_desc desc = all_boxes(vks_model_pedestrians());
    assert_int_equal(check(&desc, colour.pixels), has_room(48));
}

/* Its layers fill no whole matrix, and a map has an odd height. */
static void a_narrow_network_in_a_batch(void **state) {
    (void)state;
    vks_model *model = model_with_refiner((vks_refiner){.crop = {32, 48},
                                                        .layer_count = 4,
                                                        .layers = {{8, 1}, {24, 2}, {8, 2}, {8, 2}},
                                                        .hidden = 24},
                                          2);
    vks_hog_desc desc = all_boxes(model);
    desc.batch_size = 2;
    const size_t item = (image_bytes(&colour) + 3) / 4 * 4;
    uint8_t *frames = allocate(2, item);
    for (size_t i = 0; i < image_bytes(&colour); i++)
        frames[i] = frames[item + image_bytes(&colour) - 1 - i] = colour.pixels[i];
    assert_int_equal(check(&desc, frames), has_room(32));
    free(frames);
    vks_model_destroy(model);
}

static void other_networks_keep_their_kernels(void **state) {
    (void)state;
    vks_refiner shape = trained_shape((vks_size){32, 32});
    shape.layers[0].channels = 24;
    assert_false(check_shape(shape));
    shape = trained_shape((vks_size){32, 32});
    shape.layers[2].stride = 1;
    assert_false(check_shape(shape));
    shape = trained_shape((vks_size){32, 32});
    shape.layers[2].channels = shape.layers[3].channels = 128;
    assert_false(check_shape(shape));
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(the_trainers_shapes_and_pedestrians),
                                       GPU_TEST(a_narrow_network_in_a_batch),
                                       GPU_TEST(other_networks_keep_their_kernels)};
    return RUN_HOG_TESTS(tests);
}
