/* Screening never changes a bit of the result. Other tests hold that result against OpenCV. */
#include "gpu/context.h"
#include "ops/hog/harness.h"

#include <math.h>
#include <stdlib.h>

/* Returns the number of hits. */
static uint32_t check(const vks_hog_desc *desc, const void *pixels) {
    vks_limits *limits = &vks_runner_get_context(gpu_runner())->limits;
    assert_true(limits->dot_product && !limits->cpu);
    limits->dot_product = false;
    const hog_run plain = hog_start(desc, pixels);
    limits->dot_product = true;
    const hog_run screened = hog_start(desc, pixels);
    assert_true(screened.info->pass_count > plain.info->pass_count);
    for (size_t item = 0; item < desc->batch_size; item++) {
        const size_t first = item * plain.info->outputs[0].size / desc->batch_size;
        const vks_box_list *list = (const void *)((const char *)plain.output + first);
        assert_memory_equal((const char *)screened.output + first, list,
                            sizeof *list + list->count * sizeof(vks_box));
    }
    const uint32_t hits = ((const vks_box_list *)plain.output)->hit_count;
    vks_job_destroy(screened.job);
    vks_job_destroy(plain.job);
    return hits;
}

static vks_hog_desc ungrouped(const vks_model *model, const test_image *image, float threshold) {
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, model, image);
    desc.grouping = VKS_GROUP_NONE;
    desc.scale = 1.1;
    desc.thresholds[0] = threshold;
    return desc;
}

static void with_no_suspects_and_with_too_many(void **state) {
    (void)state;
    vks_hog_desc desc = ungrouped(NULL, &grey, 100);
    assert_int_equal(check(&desc, grey.pixels), 0);
    desc.thresholds[0] = -100;
    desc.stride = (vks_size){4, 4};
    assert_true(check(&desc, grey.pixels) > 3000);
}

static void with_strides_rounds_and_batches(void **state) {
    (void)state;
    vks_hog_desc desc = ungrouped(NULL, &colour, -2);
    assert_true(check(&desc, colour.pixels) > 0);
    desc.stride = (vks_size){16, 4};
    desc.part_count = 3;
    assert_true(check(&desc, colour.pixels) > 0);
    desc = ungrouped(NULL, &colour, -2);
    desc.batch_size = 2;
    const size_t item = (image_bytes(&colour) + 3) / 4 * 4;
    uint8_t *frames = allocate(2, item);
    for (size_t i = 0; i < image_bytes(&colour); i++)
        frames[i] = frames[item + image_bytes(&colour) - 1 - i] = colour.pixels[i];
    assert_true(check(&desc, frames) > 0);
    free(frames);
}

/* One weight sets the step, and each other rounds to 0 from just below half a step. The 8-bit sum
 * then lacks nearly all of the score, and only the bound keeps a window. */
static void with_weights_that_all_round_down(void **state) {
    (void)state;
    vks_model_desc made = *vks_model_get_desc(vks_model_people());
    float *weights = allocate(made.weight_count, sizeof *weights);
    for (size_t i = 0; i < made.weight_count; i++)
        weights[i] = i == 0 ? 1.27f : 0.0049f;
    made.weights = weights;
    vks_model *model = NULL;
    ASSERT_OK(vks_model_create(&made, &model, &test_error));
    vks_hog_desc desc = ungrouped(model, &grey, -100);
    ref_boxes all = detect_boxes(&desc, &grey);
    desc.thresholds[0] = all.boxes[9].score;
    assert_true(check(&desc, grey.pixels) >= 10);
    ASSERT_OK(vks_hog_add_model(&desc, vks_model_people(), &test_error));
    desc.thresholds[1] = -2;
    assert_true(check(&desc, grey.pixels) > 10);
    free(all.boxes);
    vks_model_destroy(model);
    free(weights);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(with_no_suspects_and_with_too_many),
                                       GPU_TEST(with_strides_rounds_and_batches),
                                       GPU_TEST(with_weights_that_all_round_down)};
    return RUN_HOG_TESTS(tests);
}
