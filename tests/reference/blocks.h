/* The descriptors of one picture's windows. Each block is computed once, when first needed. */
#ifndef TESTS_REFERENCE_BLOCKS_H
#define TESTS_REFERENCE_BLOCKS_H

#include "reference/hog.h"

typedef struct ref_features {
    const vks_model_desc *model;
    ref_gradients gradients;
    float **blocks; /* For each pixel of the padded picture, the block with its corner there. */
    vks_size cells, window_blocks;
    size_t block_length, descriptor_length;
} ref_features;

ref_features ref_features_create(const vks_model_desc *model, const test_image *image,
                                 vks_size padding);

/* (x, y) is the window's corner in the padded picture. */
void ref_features_window(ref_features *features, int32_t x, int32_t y, bool blocks_by_row,
                         float *descriptor);

void ref_features_free(ref_features *features);

#endif
