/* A folder of OpenCV's results, as tests/opencv/write_cases.py writes it. */
#ifndef TESTS_REFERENCE_CASES_H
#define TESTS_REFERENCE_CASES_H

#include "reference/hog.h"
#include "support/check.h"

#define COMMITTED_CASES "tests/data/hog"
#define SCORE_TOLERANCE 1e-4
#define DESCRIPTOR_TOLERANCE 1e-5

enum { MAX_CASE_LOCATIONS = 8 };

typedef enum case_kind {
    CASE_SCORES,
    CASE_DESCRIBE,
    CASE_GRADIENTS,
    CASE_BOXES,
    CASE_MEANSHIFT
} case_kind;

typedef struct opencv_case {
    char *line;
    char name[64];
    case_kind kind;
    test_image image;
    vks_model *model;
    vks_hog_location locations[MAX_CASE_LOCATIONS];
    double group_threshold;
    ref_floats expected;
    double largest_error; /* Set by the case_check functions. */
} opencv_case;

/* A cmocka test for each case of a folder. `check` finds the opencv_case in its state. */
typedef struct case_list {
    opencv_case *cases;
    struct CMUnitTest *tests;
    size_t count;
    char *text;
} case_list;

case_list case_list_load(const char *folder, CMUnitTestFunction check, CMFixtureFunction teardown);

/* Also prints the largest difference from OpenCV for each kind of case. */
void case_list_finish(case_list *list);

/* Sets the frame and the arguments that OpenCV was given. */
void case_fill(opencv_case *item, vks_hog_desc *desc);

void case_check_floats(opencv_case *item, const float *values, size_t count);
void case_check_gradients(opencv_case *item, const vks_hog_gradient *pixels, size_t count);

/* The same boxes in any order. */
void case_check_boxes(opencv_case *item, const vks_box *boxes, size_t count);

/* An angle at a bin's centre may name either neighbour, so this compares each bin's vote. */
double assert_gradients_close(const vks_hog_gradient *actual, const vks_hog_gradient *expected,
                              size_t count, int32_t bins);

/* A model of this geometry, with weights and a bias from -0.25 to 0.25. */
vks_model *random_model(vks_model_desc desc, uint64_t seed);

#endif
