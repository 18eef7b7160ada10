/* The reference against OpenCV's own results, in tests/data/hog or in the folder given. */
#include "reference/boxes.h"
#include "reference/cases.h"

#include <stdlib.h>

static void check_search(opencv_case *item, const vks_hog_desc *desc) {
    ref_search search = ref_score(desc, &item->image);
    if (item->kind == CASE_SCORES) {
        case_check_floats(item, search.scores.values, search.scores.count);
    } else {
        const vks_size picture = {item->image.width, item->image.height};
        const vks_size window = vks_model_get_desc(item->model)->window;
        const ref_boxes hits = ref_hits(desc, &search);
        const ref_boxes found =
            item->kind == CASE_BOXES
                ? ref_group(desc, &hits, picture)
                : ref_meanshift(&search, &hits, window, item->group_threshold, picture);
        print_message("%zu hits make %zu boxes, with %zu rounding ties\n", hits.count, found.count,
                      found.rounding_ties);
        case_check_boxes(item, found.boxes, found.count);
        free(found.boxes);
        free(hits.boxes);
    }
    ref_search_free(&search);
}

static void check_case(void **state) {
    opencv_case *item = *state;
    const vks_model_desc *model = vks_model_get_desc(item->model);
    vks_hog_desc desc = {.models = {item->model},
                         .max_levels = model->max_levels,
                         .max_hits = UINT32_MAX,
                         .grouping = VKS_GROUP_OPENCV,
                         .clip = true};
    case_fill(item, &desc);
    if (item->kind == CASE_GRADIENTS) {
        const ref_gradients found = ref_compute_gradients(model, &item->image, desc.padding);
        case_check_gradients(item, found.pixels,
                             (size_t)found.size.width * (size_t)found.size.height);
        free(found.pixels);
    } else if (item->kind == CASE_DESCRIBE) {
        const ref_floats found = ref_describe(&desc, &item->image);
        case_check_floats(item, found.values, found.count);
        free(found.values);
    } else {
        check_search(item, &desc);
    }
}

int main(int argc, char **argv) {
    case_list list = case_list_load(argc > 1 ? argv[1] : COMMITTED_CASES, check_case, NULL);
    const int failures = _cmocka_run_group_tests(__FILE__, list.tests, list.count, NULL, NULL);
    case_list_finish(&list);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
