/* Canny's detector in plain C. tests/cli/test_apply_edges.py compares with OpenCV itself. */
#ifndef TESTS_EDGES_REFERENCE_H
#define TESTS_EDGES_REFERENCE_H

#include "support/image.h"

test_image ref_canny(const test_image *grey, double low, double high, bool l2_gradient);

/* A copy of a grey picture's pixels with rows `row_stride` apart, and 255 in the gaps. */
uint8_t *spread_rows(const test_image *grey, uint32_t row_stride);

#endif
