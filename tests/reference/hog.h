/* cv::HOGDescriptor and vksight's additions to it, in plain C, written for clarity alone.
 *
 * The functions take the upright picture with any region of interest already cut out, so they
 * ignore a description's frame and roi. The caller frees what they return. */
#ifndef TESTS_REFERENCE_HOG_H
#define TESTS_REFERENCE_HOG_H

#include "support/image.h"

#include <math.h>
#include <vksight/hog.h>

/* To nearest, with ties to even. */
static inline int32_t ref_round(double value) {
    return (int32_t)lrint(value);
}

/* The size of a pyramid level. */
vks_size ref_level_size(const test_image *image, double scale);

/* cv::resize with INTER_LINEAR_EXACT. */
test_image ref_resize(const test_image *image, vks_size size);

typedef struct ref_gradients {
    vks_size size; /* Of the padded picture. */
    vks_hog_gradient *pixels;
} ref_gradients;

ref_gradients ref_compute_gradients(const vks_model_desc *model, const test_image *image,
                                    vks_size padding);

typedef struct ref_floats {
    float *values;
    size_t count;
} ref_floats;

/* The output of the describe operator. */
ref_floats ref_describe(const vks_hog_desc *desc, const test_image *image);

/* The grids that a detector searches, and the score of each window. */
typedef struct ref_search {
    vks_hog_grid *grids;
    uint32_t grid_count, level_count;
    vks_size stride, padding;
    ref_floats scores;
} ref_search;

ref_search ref_score(const vks_hog_desc *desc, const test_image *image);
void ref_search_free(ref_search *search);

/* The box that a window stands for, before any grouping or clipping. */
vks_rect ref_window_box(const vks_hog_desc *desc, const ref_search *search,
                        const vks_hog_grid *grid, uint32_t window);

#endif
