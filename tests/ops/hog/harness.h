/* Runs the HOG operators through the runner, and holds their output against the reference. */
#ifndef TESTS_HOG_HARNESS_H
#define TESTS_HOG_HARNESS_H

#include "reference/boxes.h"
#include "reference/cases.h"
#include "support/gpu.h"

typedef void (*hog_defaults)(vks_hog_desc *desc, size_t size, const vks_model *model);

/* An operator's defaults, for this picture. */
vks_hog_desc hog_desc(hog_defaults defaults, const vks_model *model, const test_image *image);

/* As RUN_GPU_TESTS, with the four fixtures below. */
#define RUN_HOG_TESTS(tests) hog_run_tests(__FILE__, tests, COUNT_OF(tests))
int hog_run_tests(const char *name, const struct CMUnitTest *tests, size_t count);

/* GREY_PHOTO, 211 x 215, and COLOUR_PHOTO, 271 x 157. */
extern test_image grey, colour;

/* Models with random weights and small windows, so that small pictures hold many windows. `small`
 * is 32 x 48, with the standard blocks. `odd` is 25 x 23, and nothing about it is standard. */
extern vks_model *small, *odd;

/* The standard blocks, with a trim that is off centre. */
vks_model_desc small_model_desc(vks_size window);

typedef struct hog_run {
    vks_job *job;
    vks_plan *plan;
    const vks_hog_layout *layout;
    const vks_plan_info *info;
    const void *output;
    bool is_boxes;
} hog_run;

/* Creates a job and runs it once. Destroy the job afterwards. */
hog_run hog_start(const vks_hog_desc *desc, const void *pixels);

/* The defined bytes of the first frame's output: a box list ends with its last box. */
size_t hog_output_size(const hog_run *run);

/* The description must give the very bits of `expected`. */
void assert_same_output(const hog_run *expected, const vks_hog_desc *desc, const void *pixels);

vks_status hog_query(const vks_hog_desc *desc, vks_plan_info *info);

/* These three compare with the reference, and return the number of windows or pixels. */
size_t check_scores(const vks_hog_desc *desc, const test_image *image);
size_t check_descriptors(const vks_hog_desc *desc, const test_image *image);
size_t check_gradients(const vks_hog_desc *desc, const test_image *image);

/* A copy of what a detector finds. */
ref_boxes detect_boxes(const vks_hog_desc *desc, const test_image *image);

/* All the hits of a detector, ungrouped and unclipped. */
ref_boxes detect_hits(vks_hog_desc desc, const test_image *image);

void assert_same_boxes(const vks_box *actual, size_t count, const ref_boxes *expected);

#endif
