/* The operators against OpenCV's own results, in tests/data/hog or in the folder given. */
#include "ops/hog/harness.h"

#include <stdlib.h>

static void check_meanshift(opencv_case *item, const hog_run *run) {
    const vks_box_list *hits = run->output;
    const size_t size = hog_output_size(run);
    vks_box_list *modes = allocate(size, 1);
    ASSERT_OK(vks_hog_meanshift(run->plan, hits, item->group_threshold, modes, size, &test_error));
    assert_false(modes->truncated);
    case_check_boxes(item, vks_boxes(modes), modes->count);
    free(modes);
}

static void check_case(void **state) {
    static const hog_defaults defaults[] = {[CASE_SCORES] = vks_hog_scores_defaults,
                                            [CASE_DESCRIBE] = vks_hog_describe_defaults,
                                            [CASE_GRADIENTS] = vks_hog_gradients_defaults,
                                            [CASE_BOXES] = vks_hog_opencv_defaults,
                                            [CASE_MEANSHIFT] = vks_hog_opencv_defaults};
    opencv_case *item = *state;
    vks_hog_desc desc = hog_desc(defaults[item->kind], item->model, &item->image);
    case_fill(item, &desc);
    const hog_run run = hog_start(&desc, item->image.pixels);
    const vks_box_list *list = run.output;
    if (item->kind == CASE_GRADIENTS)
        case_check_gradients(item, run.output, hog_output_size(&run) / sizeof(vks_hog_gradient));
    else if (item->kind == CASE_BOXES)
        case_check_boxes(item, vks_boxes(list), list->count);
    else if (item->kind == CASE_MEANSHIFT)
        check_meanshift(item, &run);
    else
        case_check_floats(item, run.output, hog_output_size(&run) / sizeof(float));
    vks_job_destroy(run.job);
}

int main(int argc, char **argv) {
    case_list list =
        case_list_load(argc > 1 ? argv[1] : COMMITTED_CASES, check_case, gpu_test_teardown);
    const int status = gpu_run_tests(__FILE__, list.tests, list.count);
    case_list_finish(&list);
    return status;
}
