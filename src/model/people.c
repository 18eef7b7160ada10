#include "model/model.h"

/* OpenCV's weights, under the terms in NOTICE. tools/export_people.py writes the file. */
static const float weights[] = {
#include "model/people_weights.inc"
};

const vks_model *vks_model_people(void) {
    static const vks_model people =
        VKS_CONSTANT_MODEL(.window = {64, 128}, .block = {16, 16}, .block_stride = {8, 8},
                           .cell = {8, 8}, .bins = 9, .gamma = true, .sigma = 4,
                           .l2hys_threshold = 0.2, .max_levels = 64, .weights = weights,
                           .weight_count = VKS_COUNT(weights), .padding = {16, 16},
                           .threshold = 0.5f, .trim = {12, 12, 40, 104}, .name = "people");
    return &people;
}
