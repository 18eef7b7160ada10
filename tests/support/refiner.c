#include "support/refiner.h"

#include "support/check.h"

#include <stdlib.h>

static uint32_t count_weights(const vks_refiner *shape) {
    uint32_t width = (uint32_t)shape->crop.width / 4, height = (uint32_t)shape->crop.height / 4;
    uint32_t channels = 12, count = 0;
    for (uint32_t i = 0; i < shape->layer_count; i++) {
        const vks_refiner_layer layer = shape->layers[i];
        count += (9 * channels + 1) * layer.channels;
        channels = layer.channels;
        width = (width + layer.stride - 1) / layer.stride;
        height = (height + layer.stride - 1) / layer.stride;
    }
    return count + (width * height * channels + 1) * shape->hidden + (shape->hidden + 1) * 5;
}

vks_model *model_with_refiner(vks_refiner shape, uint64_t seed) {
    shape.weight_count = count_weights(&shape);
    uint16_t *weights = allocate(shape.weight_count, sizeof *weights);
    /* Of either sign, from 1/32 to 1/4. A wide network's are half that, or its sums would grow. */
    const uint32_t least = shape.hidden > 32 ? 0x2400 : 0x2800;
    for (size_t i = 0; i < shape.weight_count; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        weights[i] = (uint16_t)((seed >> 48 & 0x8000) | (least + (seed >> 32) % 0xc00));
    }
    shape.weights = weights;
    shape.context = 1.25f;
    shape.proposal_threshold = -3;
    shape.svm_weight = 0.5f;
    shape.mirror = 1;
    vks_model_desc desc = *vks_model_get_desc(vks_model_people());
    desc.scale = 1.25;
    desc.height_share = 0.1;
    desc.threshold = -100;
    desc.refiner = &shape;
    vks_model *model = NULL;
    ASSERT_OK(vks_model_create(&desc, &model, &test_error));
    free(weights);
    return model;
}

/* The crop has 8 x 12 cells, and the last layer leaves 2 x 3. */
vks_model *refined_model(uint64_t seed) {
    const vks_refiner shape = {
        .crop = {32, 48}, .layer_count = 3, .layers = {{8, 1}, {16, 2}, {8, 2}}, .hidden = 16};
    return model_with_refiner(shape, seed);
}
