#include "support/refiner.h"

#include "support/check.h"

/* The crop has 8 x 12 cells, and the last layer leaves 2 x 3. */
enum {
    WEIGHTS = (9 * 12 + 1) * 8 + (9 * 8 + 1) * 16 + (9 * 16 + 1) * 8 + (6 * 8 + 1) * 16 + 17 * 5
};

vks_model *refined_model(uint64_t seed) {
    uint16_t weights[WEIGHTS];
    /* Of either sign, from 1/32 to 1/4. */
    for (size_t i = 0; i < WEIGHTS; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        weights[i] = (uint16_t)((seed >> 48 & 0x8000) | (0x2800 + (seed >> 32) % 0xc00));
    }
    const vks_refiner refiner = {.weights = weights,
                                 .weight_count = WEIGHTS,
                                 .crop = {32, 48},
                                 .context = 1.25f,
                                 .layer_count = 3,
                                 .layers = {{8, 1}, {16, 2}, {8, 2}},
                                 .hidden = 16,
                                 .proposal_threshold = -3,
                                 .svm_weight = 0.5f,
                                 .mirror = 1};
    vks_model_desc desc = *vks_model_get_desc(vks_model_people());
    desc.scale = 1.25;
    desc.height_share = 0.1;
    desc.threshold = -100;
    desc.refiner = &refiner;
    vks_model *model = NULL;
    ASSERT_OK(vks_model_create(&desc, &model, &test_error));
    return model;
}
