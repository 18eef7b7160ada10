#include "model/model.h"

/* dlib's weights, under the terms in NOTICE. tools/export_faces.py writes the file. */
static const float weights[] = {
#include "model/faces_weights.inc"
};

static const vks_fhog fhog = {.filter_count = 5,
                              .min_level = {64, 64},
                              .overlap_limit = 0.33008212188056446,
                              .cover_limit = 0.7885714285714286};

const vks_model *vks_model_faces(void) {
    static const vks_model faces =
        VKS_CONSTANT_MODEL(.window = {80, 80}, .block = {8, 8}, .block_stride = {8, 8},
                           .cell = {8, 8}, .max_levels = 1000, .weights = weights,
                           .weight_count = VKS_COUNT(weights), .trim = {0, 0, 80, 80},
                           .name = "faces", .fhog = &fhog);
    return &faces;
}
