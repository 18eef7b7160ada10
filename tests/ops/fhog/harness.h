/* What the tests of dlib models share. */
#ifndef TESTS_FHOG_HARNESS_H
#define TESTS_FHOG_HARNESS_H

#include "support/gpu.h"
#include "support/image.h"

#include <vksight/hog.h>

/* Four faces, of which one is cut by the corner. Both pictures have odd sizes. */
#define FACES_PHOTO "tests/data/dlib/faces.jpg"
#define SIGNS_PHOTO "tests/data/dlib/signs.jpg"

/* A software device has kernels of its own. This makes it run those of a GPU, or its own again. It
 * changes nothing on a GPU. */
void use_gpu_kernels(bool wanted);

/* The green channel. */
test_image grey_of(const test_image *colour);

/* The defaults for a picture, with unclipped boxes as in dlib. */
vks_hog_desc search_in(const test_image *image, const vks_model *model, uint8_t upsample);

/* The same, for every window's score. */
vks_hog_desc every_window_in(const test_image *image, const vks_model *model, uint8_t upsample);

/* Runs a search, and returns a copy of its boxes. */
vks_box_list *find_boxes(const vks_hog_desc *desc, const void *pixels);

void assert_same_boxes(const vks_box_list *actual, const vks_box_list *expected);

#endif
