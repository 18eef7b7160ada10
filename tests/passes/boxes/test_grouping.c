/* Grouping. The reference groups the device's own hits, so the boxes must be exactly the same. */
#include "ops/hog/harness.h"

#include <stdlib.h>

typedef struct tally {
    size_t boxes, rounding_ties;
} tally;

static vks_size size_of(const test_image *image) {
    return (vks_size){image->width, image->height};
}

/* Nearly 7,000 windows on the colour photograph. */
static vks_hog_desc crowded_desc(vks_grouping grouping) {
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, small, &colour);
    desc.grouping = grouping;
    desc.padding = (vks_size){16, 16};
    desc.thresholds[0] = -100;
    desc.max_hits = 4096;
    return desc;
}

/* Sets the threshold so that each of `counts` of the best hits is grouped in turn. */
static tally check_counts(const vks_hog_desc *desc, const test_image *image, const ref_boxes *hits,
                          const size_t *counts) {
    tally total = {0};
    /* A plan that begins with low thresholds always takes the passes for many hits. */
    vks_hog_desc calm = *desc;
    for (uint32_t model = 0; desc->models[model]; model++)
        calm.thresholds[model] = 100;
    vks_job *job = gpu_job(&calm.base);
    for (; *counts; counts++) {
        assert_true(*counts <= hits->count);
        ref_boxes best = {.boxes = hits->boxes, .count = *counts};
        const float threshold = best.boxes[best.count - 1].score;
        while (best.count < hits->count && best.boxes[best.count].score == threshold)
            best.count++;
        for (uint32_t model = 0; desc->models[model]; model++)
            ASSERT_OK(
                vks_hog_set_threshold(vks_job_get_plan(job, 0), 0, model, threshold, &test_error));
        const vks_box_list *list = gpu_run(job, image->pixels);
        const ref_boxes expected = ref_group(desc, &best, size_of(image));
        assert_int_equal(list->hit_count, best.count);
        assert_int_equal(list->truncated, best.count > desc->max_hits);
        assert_same_boxes(vks_boxes(list), list->count, &expected);
        total.boxes += expected.count;
        total.rounding_ties += expected.rounding_ties;
        free(expected.boxes);
    }
    vks_job_destroy(job);
    return total;
}

static const size_t few_to_many[] = {1, 33, 129, 1025, 4097, 5500, 0};
static const size_t some[] = {400, 0};

static void suppression_matches_from_one_hit_to_thousands(void **state) {
    (void)state;
    vks_hog_desc desc = crowded_desc(VKS_GROUP_NMS);
    const ref_boxes hits = detect_hits(desc, &colour);
    desc.max_hits = 8192;
    check_counts(&desc, &colour, &hits, few_to_many);
    const tally without_nested = check_counts(&desc, &colour, &hits, some);
    desc.drop_nested = false;
    assert_true(check_counts(&desc, &colour, &hits, some).boxes > without_nested.boxes);
    free(hits.boxes);
}

/* Up to these sizes, one workgroup may do all the grouping. */
static void short_lists_match_from_one_hit_to_too_many(void **state) {
    (void)state;
    static const size_t counts[] = {1, 33, 128, 129, 1024, 1025, 5500, 0};
    for (int i = 0; i < 4; i++) {
        vks_hog_desc desc = crowded_desc(i % 2 ? VKS_GROUP_OPENCV : VKS_GROUP_NMS);
        desc.max_hits = i < 2 ? 128 : 4096;
        const ref_boxes hits = detect_hits(desc, &colour);
        assert_true(check_counts(&desc, &colour, &hits, counts).boxes > 10);
        free(hits.boxes);
    }
}

static void suppression_follows_its_settings(void **state) {
    (void)state;
    /* Whole windows one stride apart have an IoU of exactly 0.6, and two rows apart 0.5. */
    const float overlaps[] = {0, 0.5f, 0.6f, 0.9f, 1};
    vks_hog_desc desc = crowded_desc(VKS_GROUP_NMS);
    desc.trim = false;
    const ref_boxes hits = detect_hits(desc, &colour);
    for (size_t i = 0; i < COUNT_OF(overlaps); i++) {
        desc.nms_overlap = overlaps[i];
        desc.clip = desc.drop_nested = i % 2;
        assert_true(check_counts(&desc, &colour, &hits, some).boxes > 0);
    }
    /* More than 4096 boxes survive. */
    desc.max_hits = 8192;
    assert_true(check_counts(&desc, &colour, &hits, (size_t[]){5000, 0}).boxes >= 5000);
    free(hits.boxes);
}

static void clusters_match_from_one_hit_to_thousands(void **state) {
    (void)state;
    vks_hog_desc desc = crowded_desc(VKS_GROUP_OPENCV);
    desc.trim = false;
    const ref_boxes hits = detect_hits(desc, &colour);
    desc.max_hits = 8192;
    assert_true(check_counts(&desc, &colour, &hits, few_to_many).rounding_ties > 0);
    desc.max_hits = 4096;
    for (desc.group_threshold = 0; desc.group_threshold < 6; desc.group_threshold++) {
        desc.clip = desc.group_threshold % 2;
        assert_true(check_counts(&desc, &colour, &hits, some).boxes > 0);
    }
    free(hits.boxes);
}

static void cluster_averages_round_halves_to_even(void **state) {
    (void)state;
    vks_hog_desc desc = crowded_desc(VKS_GROUP_OPENCV);
    desc.group_threshold = 1;
    desc.clip = false;
    desc.scale = 1.15;
    size_t counts[21] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(counts); i++)
        counts[i] = 50 * (i + 1);
    const ref_boxes hits = detect_hits(desc, &colour);
    assert_true(check_counts(&desc, &colour, &hits, counts).rounding_ties > 50);
    free(hits.boxes);
}

/* OpenCV multiplies by 1 / m, which for some m misses a half by a last bit. Every window here is a
 * hit, one pixel from the next, so the mean x is (columns - 1) / 2 - padding. */
static void cluster_averages_miss_the_halves_that_opencv_misses(void **state) {
    (void)state;
    static const struct {
        int32_t columns, rows, padding, x;
    } clusters[] = {{14, 13, 0, 7},    {14, 12, 0, 6},   {28, 7, 0, 13},  {28, 8, 0, 14},
                    {30, 5, 0, 15},    {56, 7, 20, 7},   {54, 9, 20, 7},  {14, 7, 20, -13},
                    {12, 25, 20, -15}, {28, 13, 20, -7}, {36, 13, 20, -3}};
    for (size_t i = 0; i < COUNT_OF(clusters); i++) {
        const int32_t padding = clusters[i].padding;
        test_image flat =
            image_create(63 + clusters[i].columns - 2 * padding, 127 + clusters[i].rows, 1);
        vks_hog_desc desc = hog_desc(vks_hog_opencv_defaults, NULL, &flat);
        desc.stride = (vks_size){1, 1};
        desc.padding.width = padding;
        desc.scale = 1;
        desc.thresholds[0] = -100;
        desc.clip = false;
        const ref_boxes found = detect_boxes(&desc, &flat);
        assert_int_equal(found.count, 1);
        assert_int_equal(found.boxes[0].members, clusters[i].columns * clusters[i].rows);
        assert_int_equal(found.boxes[0].x, clusters[i].x);
        free(found.boxes);
        image_free(&flat);
    }
}

static void only_the_strongest_hits_are_grouped_and_each_model_alone(void **state) {
    (void)state;
    for (int grouping = VKS_GROUP_NMS; grouping <= VKS_GROUP_OPENCV; grouping++) {
        vks_hog_desc desc = crowded_desc((vks_grouping)grouping);
        ASSERT_OK(vks_hog_add_model(&desc, small, &test_error));
        desc.thresholds[1] = -100;
        desc.max_hits = 601;
        const ref_boxes hits = detect_hits(desc, &colour);
        assert_true(check_counts(&desc, &colour, &hits, (size_t[]){400, 9000, 0}).boxes > 0);
        free(hits.boxes);
    }
}

/* Equal scores make the longest chains: each box's fate hangs on the one before. */
static void equal_scores_are_grouped_in_order_of_place(void **state) {
    (void)state;
    test_image flat = image_create(4000, 56, 1);
    for (int grouping = VKS_GROUP_NMS; grouping <= VKS_GROUP_OPENCV; grouping++) {
        vks_hog_desc desc = crowded_desc((vks_grouping)grouping);
        desc.frame = image_frame(&flat);
        desc.padding = (vks_size){0, 0};
        desc.trim = false;
        const ref_boxes hits = detect_hits(desc, &flat);
        assert_true(check_counts(&desc, &flat, &hits, (size_t[]){1, 0}).boxes > 0);
        free(hits.boxes);
    }
    image_free(&flat);
}

static void a_lone_strong_hit_is_kept(void **state) {
    (void)state;
    test_image shrunk = ref_resize(&grey, ref_level_size(&grey, 1.65));
    test_image crop = image_crop(&shrunk, (vks_rect){0, 0, 64, 128});
    const vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, NULL, &crop);
    const hog_run run = hog_start(&desc, crop.pixels);
    const vks_box_list *list = run.output;
    assert_int_equal(list->hit_count, 1);
    assert_int_equal(list->count, 1);
    vks_job_destroy(run.job);
    image_free(&crop);
    image_free(&shrunk);
}

static void a_lower_threshold_loses_no_strong_detection(void **state) {
    (void)state;
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, NULL, &grey);
    const ref_boxes strong = detect_boxes(&desc, &grey);
    desc.thresholds[0] = -100;
    const ref_boxes all = detect_boxes(&desc, &grey);
    assert_int_equal(strong.count, 1);
    assert_true(all.count > strong.count);
    assert_same_boxes(all.boxes, strong.count, &strong);
    free(all.boxes);
    free(strong.boxes);
}

/* Returns the number of modes. */
static size_t check_meanshift(const vks_hog_desc *desc, double threshold) {
    const hog_run run = hog_start(desc, colour.pixels);
    const vks_box_list *list = run.output;
    const size_t size = hog_output_size(&run);
    vks_box_list *modes = allocate(size, 1);
    ASSERT_OK(vks_hog_meanshift(run.plan, list, threshold, modes, size, &test_error));
    assert_int_equal(modes->truncated, list->count > VKS_HOG_MAX_MEANSHIFT_HITS);

    ref_search search = ref_score(desc, &colour);
    ref_boxes hits = {.boxes = duplicate(vks_boxes(list), size - sizeof *list),
                      .count = modes->truncated ? VKS_HOG_MAX_MEANSHIFT_HITS : list->count};
    const ref_boxes expected = ref_meanshift(&search, &hits, vks_model_get_desc(small)->window,
                                             threshold, size_of(&colour));
    assert_int_equal(modes->count, expected.count);
    for (size_t i = 0; i < expected.count; i++) {
        assert_memory_equal(&vks_boxes(modes)[i], &expected.boxes[i], sizeof(vks_rect));
        assert_floats_close("weight", &vks_boxes(modes)[i].score, &expected.boxes[i].score, 1,
                            SCORE_TOLERANCE);
    }
    free(expected.boxes);
    free(hits.boxes);
    ref_search_free(&search);
    free(modes);
    vks_job_destroy(run.job);
    return expected.count;
}

static void mean_shift_matches_and_bounds_its_work(void **state) {
    (void)state;
    /* A larger bias makes every mass positive. */
    vks_model_desc shape = *vks_model_get_desc(small);
    float *weights = duplicate(shape.weights, shape.weight_count * sizeof *weights);
    weights[shape.weight_count - 1] += 1;
    shape.weights = weights;
    vks_model *model = NULL;
    ASSERT_OK(vks_model_create(&shape, &model, &test_error));
    vks_hog_desc desc = crowded_desc(VKS_GROUP_NONE);
    desc.models[0] = model;
    desc.trim = desc.clip = false;
    desc.scale = 1.15;
    desc.thresholds[0] = 1.25f;
    assert_true(check_meanshift(&desc, 0) > check_meanshift(&desc, 2));
    desc.thresholds[0] = 100;
    assert_int_equal(check_meanshift(&desc, 0), 0);
    desc.thresholds[0] = 0;
    assert_true(check_meanshift(&desc, 0) > 0);
    vks_model_destroy(model);
    free(weights);
}

static void mean_shift_refuses_what_it_cannot_use(void **state) {
    (void)state;
    for (int fault = 0; fault < 4; fault++) {
        vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, NULL, &grey);
        desc.grouping = fault == 0 ? VKS_GROUP_NMS : VKS_GROUP_NONE;
        desc.clip = fault == 1;
        const hog_run run = hog_start(&desc, grey.pixels);
        const size_t size = hog_output_size(&run) - (fault == 2);
        vks_box_list *modes = allocate(size, 1);
        ASSERT_REFUSED(
            vks_hog_meanshift(run.plan, run.output, fault == 3 ? NAN : 0, modes, size, &test_error),
            VKS_INVALID_ARGUMENT, "");
        free(modes);
        vks_job_destroy(run.job);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(suppression_matches_from_one_hit_to_thousands),
        GPU_TEST(suppression_follows_its_settings),
        GPU_TEST(clusters_match_from_one_hit_to_thousands),
        GPU_TEST(cluster_averages_round_halves_to_even),
        GPU_TEST(cluster_averages_miss_the_halves_that_opencv_misses),
        GPU_TEST(only_the_strongest_hits_are_grouped_and_each_model_alone),
        GPU_TEST(equal_scores_are_grouped_in_order_of_place),
        GPU_TEST(a_lone_strong_hit_is_kept),
        GPU_TEST(short_lists_match_from_one_hit_to_too_many),
        GPU_TEST(a_lower_threshold_loses_no_strong_detection),
        GPU_TEST(mean_shift_matches_and_bounds_its_work),
        GPU_TEST(mean_shift_refuses_what_it_cannot_use),
    };
    return RUN_HOG_TESTS(tests);
}
