/* The refiner in training: its gradient, and that detection computes what it learned. */
#include "learn/refine/descent.h"
#include "ops/hog/harness.h"

#include <math.h>
#include <stdlib.h>

enum { BATCH = 4 };

static const double from_torch[] = {
#include "learn/torch_network.inc"
};

typedef struct trial {
    vks_network network;
    vks_batch batch;
} trial;

static float wave(size_t index, double step) {
    return (float)sin(step * (double)index * (double)index);
}

static trial create_trial(const vks_refiner *shape, uint32_t batch_size) {
    trial made;
    vks_random random = 1;
    ASSERT_OK(vks_create_network(shape, &random, &made.network, &test_error));
    ASSERT_OK(vks_create_batch(&made.network, batch_size, &made.batch, &test_error));
    return made;
}

static void free_trial(trial *used) {
    vks_free_batch(&used->batch);
    vks_free_network(&used->network);
}

/* As in torch_network.py. */
static trial create_known_trial(void) {
    const vks_refiner shape = {
        .crop = {32, 16}, .layer_count = 2, .layers = {{8, 1}, {8, 2}}, .hidden = 8};
    trial made = create_trial(&shape, BATCH);
    for (size_t i = 0; i < made.network.parameter_count; i++)
        made.network.parameters[i] = 0.5f * wave(i, 0.37);
    for (size_t i = 0; i < BATCH * vks_map_size(vks_refiner_map(&shape, 0)); i++)
        made.batch.inputs[i] = fabsf(wave(i, 0.11));
    return made;
}

/* Every call drops the same inputs. */
static double find_loss(trial *state, float dropout) {
    vks_random random = 5;
    vks_forward(&state->network, &state->batch, dropout, &random);
    double loss = 0;
    for (size_t i = 0; i < BATCH; i++) {
        const size_t first = i * VKS_REFINER_OUTPUTS;
        vks_target target = {.ignored = i == 0, .has_box = i > 1};
        for (size_t j = 0; j < VKS_REFINER_OUTPUTS; j++)
            target.outputs[j] = 0.3f * fabsf(wave(first + j, 0.71));
        loss += vks_sample_loss(&target, state->batch.outputs + first, state->batch.slopes + first);
    }
    return loss;
}

static void the_gradient_is_that_of_pytorch(void **state) {
    (void)state;
    trial known = create_known_trial();
    assert_int_equal(1 + known.network.parameter_count, VKS_COUNT(from_torch));
    assert_float_equal(find_loss(&known, 0), from_torch[0], 1e-4);
    vks_backward(&known.network, &known.batch);
    for (size_t i = 0; i < known.network.parameter_count; i++)
        assert_float_equal(known.batch.gradient[i], from_torch[1 + i], 2e-5);
    free_trial(&known);
}

/* A ReLU that bends within the step spoils a difference, and shows in that the two one-sided
 * differences disagree. Most parameters must be free of that. */
static void the_gradient_is_the_slope_of_the_loss(void **state) {
    (void)state;
    const float dropout = 0.25f, step = 1.0f / 1024;
    trial known = create_known_trial();
    const double loss = find_loss(&known, dropout);
    vks_backward(&known.network, &known.batch);
    size_t smooth = 0;
    for (size_t i = 0; i < known.network.parameter_count; i++) {
        const float value = known.network.parameters[i], slope = known.batch.gradient[i];
        known.network.parameters[i] = value + step;
        const double ahead = (find_loss(&known, dropout) - loss) / step;
        known.network.parameters[i] = value - step;
        const double behind = (loss - find_loss(&known, dropout)) / step;
        known.network.parameters[i] = value;
        if (fabs(ahead - behind) > 4e-3)
            continue;
        assert_float_equal(slope, (float)(ahead + behind) / 2, 3e-3);
        smooth++;
    }
    assert_true(smooth > known.network.parameter_count * 3 / 4);
    free_trial(&known);
}

static float judge_in_training(trial *state, const test_image *image, vks_rect box) {
    const vks_refiner *shape = &state->network.shape;
    const size_t pixels = (size_t)image->width * (size_t)image->height;
    const vks_rgba picture = {{image->width, image->height}, allocate(pixels, 4)};
    for (size_t i = 0; i < 3 * pixels; i++)
        picture.pixels[i / 3 * 4 + i % 3] = image->pixels[i];
    const double step = (double)box.height * vks_refiner_step(shape) / (1 << VKS_REFINER_STEP_BITS);
    const vks_crop_place place = {box.x + box.width / 2.0, box.y + box.height / 2.0, step, step};
    vks_easel *easel = vks_create_easel(&(vks_examples){.widest = image->width});
    assert_non_null(easel);
    vks_sample_crop(&picture, place, shape->crop, easel->row, &easel->crop);
    vks_describe_crop(&easel->crop, state->batch.inputs);
    vks_forward(&state->network, &state->batch, 0, &(vks_random){0});
    free(easel);
    free(picture.pixels);
    return state->batch.outputs[0];
}

/* The frame is one window, and the network leaves its box in place. The crop passes its edge. */
static void detection_computes_what_was_learned(void **state) {
    (void)state;
    vks_refiner refiner = {.crop = {64, 96},
                           .context = 1.4f,
                           .layer_count = 2,
                           .layers = {{8, 1}, {16, 2}},
                           .hidden = 16,
                           .proposal_threshold = -100};
    refiner.weight_count = (uint32_t)vks_refiner_weight_count(&refiner);
    uint16_t *weights = allocate(refiner.weight_count, sizeof *weights);
    refiner.weights = weights;
    trial learned = create_trial(&refiner, 1);
    float *last = learned.network.parameters + learned.network.layers[3].weights;
    for (size_t i = 0; i < (size_t)refiner.hidden * VKS_REFINER_OUTPUTS; i++)
        last[i] *= i % VKS_REFINER_OUTPUTS == 0 ? 8.0f : 0.0f;

    vks_model_desc model_desc = *vks_model_get_desc(vks_model_people());
    model_desc.refiner = &refiner;
    model_desc.padding = (vks_size){0};
    model_desc.threshold = -100;
    for (int32_t x = 0; x <= 80; x += 40) {
        test_image window = image_crop(&colour, (vks_rect){x, x / 2, 64, 128});
        const float logit = judge_in_training(&learned, &window, model_desc.trim);
        for (size_t i = 0; i < learned.network.moment_count; i++)
            learned.network.moments[i] = learned.batch.moments[i];
        vks_fold_network(&learned.network, weights);
        vks_model *model = NULL;
        ASSERT_OK(vks_model_create(&model_desc, &model, &test_error));
        const vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, model, &window);
        const hog_run run = hog_start(&desc, window.pixels);
        const vks_box_list *list = run.output;
        assert_int_equal(list->count, 1);
        /* The folded weights have 11 bits. */
        assert_float_equal(vks_boxes(list)[0].score, logit, 0.01);
        assert_true(fabsf(logit) > 0.1f);
        vks_job_destroy(run.job);
        vks_model_destroy(model);
        image_free(&window);
    }
    free_trial(&learned);
    free(weights);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_gradient_is_that_of_pytorch),
                                       cmocka_unit_test(the_gradient_is_the_slope_of_the_loss),
                                       GPU_TEST(detection_computes_what_was_learned)};
    return RUN_HOG_TESTS(tests);
}
