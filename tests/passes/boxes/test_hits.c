/* From scores to hits: thresholds, boxes, order and truncation. */
#include "ops/hog/harness.h"

#include <stdlib.h>
#include <string.h>

static vks_hog_desc ungrouped_desc(const vks_model *model, const test_image *image) {
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, model, image);
    desc.grouping = VKS_GROUP_NONE;
    desc.padding = (vks_size){16, 16};
    desc.scale = 1.1;
    desc.clip = false;
    return desc;
}

/* The reference's hits for the device's own scores, so that no rounding stands between the two. */
static ref_boxes expected_hits(const vks_hog_desc *detector, const test_image *image) {
    vks_hog_desc desc = *detector;
    desc.base = hog_desc(vks_hog_scores_defaults, NULL, image).base;
    const hog_run run = hog_start(&desc, image->pixels);
    const vks_hog_layout *layout = run.layout;
    ref_search search = {
        .grids = duplicate(layout->grids, layout->grid_count * sizeof(vks_hog_grid)),
        .grid_count = layout->grid_count,
        .stride = layout->stride,
        .padding = layout->padding,
        .scores = {duplicate(run.output, hog_output_size(&run)), layout->window_count}};
    const ref_boxes hits = ref_hits(&desc, &search);
    ref_search_free(&search);
    vks_job_destroy(run.job);
    return hits;
}

static void check_list(const vks_box_list *list, const vks_hog_desc *desc, const ref_boxes *hits) {
    const ref_boxes expected =
        ref_group(desc, hits, (vks_size){desc->frame.width, desc->frame.height});
    assert_int_equal(list->hit_count, hits->count);
    assert_int_equal(list->truncated, hits->count > desc->max_hits);
    assert_int_equal(list->vertex_count, desc->vertex_count);
    assert_true(list->first_vertex == 0 && list->first_instance == 0);
    assert_same_boxes(vks_boxes(list), list->count, &expected);
    free(expected.boxes);
}

/* Returns the number of hits. */
static size_t check_hits(const vks_hog_desc *desc, const test_image *image) {
    const ref_boxes hits = expected_hits(desc, image);
    const hog_run run = hog_start(desc, image->pixels);
    check_list(run.output, desc, &hits);
    vks_job_destroy(run.job);
    free(hits.boxes);
    return hits.count;
}

static void hits_become_trimmed_or_whole_boxes_best_first(void **state) {
    (void)state;
    for (int variant = 0; variant < 8; variant++) {
        vks_hog_desc desc = ungrouped_desc(variant & 4 ? odd : small, &colour);
        desc.trim = variant & 1;
        desc.clip = variant & 2;
        desc.scale = 1.5; /* Many coordinates end in a half. */
        desc.thresholds[0] = -0.2f;
        desc.vertex_count = 6;
        assert_true(check_hits(&desc, &colour) > 100);
    }
}

static void boxes_that_lie_wholly_in_the_padding_are_dropped(void **state) {
    (void)state;
    test_image part = image_crop(&colour, (vks_rect){60, 50, 61, 63});
    vks_hog_desc desc = ungrouped_desc(small, &part);
    desc.padding = (vks_size){56, 56};
    desc.thresholds[0] = -100;
    desc.min_height = 30;
    desc.clip = true;
    const ref_boxes found = detect_boxes(&desc, &part);
    assert_in_range(found.count, 1, check_hits(&desc, &part) - 1);
    free(found.boxes);
    image_free(&part);
}

static void a_score_equal_to_the_threshold_is_a_hit(void **state) {
    (void)state;
    vks_hog_desc desc = ungrouped_desc(NULL, &grey);
    const ref_boxes hits = expected_hits(&desc, &grey);
    assert_true(hits.count > 2);
    desc.thresholds[0] = hits.boxes[1].score;
    assert_int_equal(check_hits(&desc, &grey), 2);
    desc.thresholds[0] = nextafterf(hits.boxes[0].score, INFINITY);
    assert_int_equal(check_hits(&desc, &grey), 0);
    free(hits.boxes);
}

static void check_truncation(vks_hog_desc desc, const test_image *image) {
    desc.thresholds[0] = desc.thresholds[1] = -100;
    const ref_boxes hits = expected_hits(&desc, image);
    const uint32_t all = (uint32_t)hits.count;
    const uint32_t limits[] = {1, 129, 4096, 4097, all - 1, all, VKS_HOG_MAX_HITS};
    assert_true(all > 4500);
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        desc.max_hits = limits[i];
        const hog_run run = hog_start(&desc, image->pixels);
        check_list(run.output, &desc, &hits);
        vks_job_destroy(run.job);
    }
    free(hits.boxes);
}

static void truncation_keeps_the_strongest(void **state) {
    (void)state;
    vks_hog_desc desc = ungrouped_desc(small, &colour);
    desc.scale = 1.06;
    check_truncation(desc, &colour);
}

static void truncation_breaks_ties_by_level_model_row_and_column(void **state) {
    (void)state;
    /* On a flat picture every window scores the bias; a patch lifts some and lowers others. */
    test_image image = image_create(230, 200, 1);
    vks_hog_desc desc = ungrouped_desc(small, &image);
    ASSERT_OK(vks_hog_add_model(&desc, small, &test_error));
    check_truncation(desc, &image);
    for (int32_t y = 90; y < 100; y++)
        memset(image_at(&image, 100, y), 200, 20);
    check_truncation(desc, &image);
    image_free(&image);
}

static void thresholds_change_for_each_slot_and_model_without_recording(void **state) {
    (void)state;
    const float thresholds[][2] = {{0.3f, -1}, {100, 100}, {-100, 0}, {0.3f, -1}};
    vks_hog_desc first = ungrouped_desc(small, &grey);
    ASSERT_OK(vks_hog_add_model(&first, NULL, &test_error));
    first.base.slot_count = 2;
    first.max_hits = 1000;
    const ref_boxes first_hits = expected_hits(&first, &grey);
    const hog_run run = hog_start(&first, grey.pixels);
    memcpy(vks_job_get_input(run.job, 1, 0), grey.pixels, image_bytes(&grey));
    for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
        vks_hog_desc desc = first;
        for (uint32_t model = 0; model < 2; model++) {
            desc.thresholds[model] = thresholds[i][model];
            ASSERT_OK(vks_hog_set_threshold(run.plan, 1, model, thresholds[i][model], &test_error));
        }
        ASSERT_REFUSED(vks_hog_set_threshold(run.plan, 1, 0, NAN, &test_error),
                       VKS_INVALID_ARGUMENT, "threshold");
        ASSERT_OK(vks_job_submit(run.job, 1, &test_error));
        check_list(gpu_run(run.job, grey.pixels), &first, &first_hits);
        ASSERT_OK(vks_job_wait(run.job, 1, &test_error));
        const ref_boxes hits = expected_hits(&desc, &grey);
        check_list(vks_job_get_output(run.job, 1, 0), &desc, &hits);
        free(hits.boxes);
    }
    ASSERT_REFUSED(vks_hog_set_threshold(run.plan, 2, 0, 0, &test_error), VKS_INVALID_ARGUMENT,
                   "slot");
    ASSERT_REFUSED(vks_hog_set_threshold(run.plan, 0, 2, 0, &test_error), VKS_INVALID_ARGUMENT,
                   "model");
    free(first_hits.boxes);
    vks_job_destroy(run.job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(hits_become_trimmed_or_whole_boxes_best_first),
        GPU_TEST(boxes_that_lie_wholly_in_the_padding_are_dropped),
        GPU_TEST(a_score_equal_to_the_threshold_is_a_hit),
        GPU_TEST(truncation_keeps_the_strongest),
        GPU_TEST(truncation_breaks_ties_by_level_model_row_and_column),
        GPU_TEST(thresholds_change_for_each_slot_and_model_without_recording),
    };
    return RUN_HOG_TESTS(tests);
}
