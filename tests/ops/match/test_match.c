/* The matcher against its definition. tests/opencv/test_features.py compares it with OpenCV. */
#include "ops/match/reference.h"
#include "support/gpu.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct trial {
    vks_match_desc desc;
    vks_job *job;
    match_inputs inputs;
} trial;

static vks_match_desc describe(vks_norm norm, uint32_t size, uint32_t queries, uint32_t train) {
    vks_match_desc desc;
    vks_match_defaults(&desc, sizeof desc);
    desc.norm = norm;
    desc.descriptor_size = size;
    desc.max_queries = queries;
    desc.max_train = train;
    return desc;
}

static float *floats_of(vks_descriptor_list *list) {
    return (float *)(list + 1);
}

/* Floats are small whole numbers: their sums are exact, and ties are common. */
static void fill(const vks_match_desc *desc, vks_descriptor_list *list, uint32_t count) {
    static test_random random = {1};
    const size_t size = (size_t)count * desc->descriptor_size;
    list->count = count;
    random_fill(&random, (uint8_t *)(list + 1), size);
    for (size_t i = 0; desc->norm != VKS_NORM_HAMMING && i < size / 4; i++)
        floats_of(list)[i] = (float)random_between(&random, -4, 4);
}

static trial begin(const vks_match_desc *desc) {
    trial made = {*desc, gpu_job(&desc->base), {0}};
    made.inputs =
        (match_inputs){vks_job_get_input(made.job, 0, 0), vks_job_get_input(made.job, 0, 1),
                       vks_job_get_input(made.job, 0, 2)};
    fill(desc, made.inputs.queries, desc->max_queries);
    fill(desc, made.inputs.train, desc->max_train);
    test_random random = {2};
    /* The first query may match nothing, and the second only one. */
    const uint32_t stride = desc->mask.row_stride;
    for (uint32_t i = 0; stride && i < stride * (desc->max_queries - 1) + desc->max_train; i++)
        made.inputs.mask[i] =
            i < 2 * stride ? i == stride + 1 : (uint8_t)(random_bits(&random) & 0x81);
    return made;
}

static const vks_match_list *run(const trial *test) {
    ASSERT_OK(vks_job_submit(test->job, 0, &test_error));
    ASSERT_OK(vks_job_wait(test->job, 0, &test_error));
    return vks_job_get_output(test->job, 0, 0);
}

/* A copy, as mapped memory may be slow to read. */
static void *copy_input(const trial *test, uint32_t input) {
    const vks_port *port = vks_job_get_input_port(test->job, input);
    return duplicate(vks_job_get_input(test->job, 0, input), (size_t)port->size);
}

static vks_match_list check(const trial *test) {
    const match_inputs inputs = {copy_input(test, 0), copy_input(test, 1),
                                 test->desc.mask.width ? copy_input(test, 2) : NULL};
    if (inputs.queries->count > test->desc.max_queries)
        inputs.queries->count = test->desc.max_queries;
    if (inputs.train->count > test->desc.max_train)
        inputs.train->count = test->desc.max_train;
    vks_match_list *expected = ref_match(&test->desc, &inputs);
    const vks_match_list *list = run(test);
    assert_memory_equal(list, expected, sizeof *list);
    const float rounding = test->desc.norm == VKS_NORM_L2 ? 5e-7f : 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_match got = vks_matches(list)[i], wanted = vks_matches(expected)[i];
        assert_int_equal(got.query, wanted.query);
        assert_int_equal(got.train, wanted.train);
        assert_true(fabsf(got.distance - wanted.distance) <= rounding * wanted.distance);
    }
    free(expected);
    free(inputs.queries);
    free(inputs.train);
    free(inputs.mask);
    return *list;
}

static vks_match_list check_once(const vks_match_desc *desc) {
    const trial test = begin(desc);
    const vks_match_list header = check(&test);
    vks_job_destroy(test.job);
    return header;
}

static void any_counts_up_to_the_capacities(void **state) {
    (void)state;
    vks_match_desc desc = describe(VKS_NORM_HAMMING, 32, 260, 333);
    desc.mode = VKS_MATCH_K_NEAREST;
    const trial test = begin(&desc);
    const uint32_t counts[][3] = {
        {260, 333, 520}, {0, 333, 0},   {260, 0, 0},    {0, 0, 0},
        {1, 1, 1},       {128, 2, 256}, {129, 65, 258}, {UINT32_MAX, 334, 520}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        test.inputs.queries->count = counts[i][0];
        test.inputs.train->count = counts[i][1];
        assert_int_equal(check(&test).count, counts[i][2]);
    }
    vks_job_destroy(test.job);
}

static void tests_of_the_best_match(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        vks_match_desc desc = describe(VKS_NORM_HAMMING, 32, 150, 131);
        desc.cross_check = variant & 1;
        if (variant & 2)
            desc.mask = (vks_image){131, 150, VKS_TYPE_U8, 1, 137};
        trial test = begin(&desc);
        uint32_t before = check(&test).count;
        const float thresholds[][2] = {{INFINITY, 1}, {INFINITY, 0.97f}, {105.5f, 0.97f}};
        for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
            test.desc.max_distance = thresholds[i][0];
            test.desc.ratio = thresholds[i][1];
            ASSERT_OK(vks_match_set_thresholds(vks_job_get_plan(test.job, 0), 0, thresholds[i][0],
                                               thresholds[i][1], &test_error));
            const uint32_t count = check(&test).count;
            assert_in_range(count, 1, before - 1);
            before = count;
        }
        vks_job_destroy(test.job);
    }
}

static void many_nearest_with_many_ties(void **state) {
    (void)state;
    const uint32_t ks[] = {3, 8, 9, VKS_MATCH_MAX_K};
    for (size_t i = 0; i < COUNT_OF(ks); i++) {
        vks_match_desc desc = describe(VKS_NORM_HAMMING, 4, 20, 200);
        desc.mode = VKS_MATCH_K_NEAREST;
        desc.k = ks[i];
        assert_int_equal(check_once(&desc).count, 20 * (ks[i] < 200 ? ks[i] : 200));
    }
}

static void a_radius_includes_its_edge_and_reports_a_full_list(void **state) {
    (void)state;
    vks_match_desc desc = describe(VKS_NORM_L2, 12, 140, 200);
    desc.mode = VKS_MATCH_RADIUS;
    desc.k = 20;
    desc.max_distance = sqrtf(6);
    const vks_match_list crowded = check_once(&desc);
    assert_true(crowded.truncated && crowded.found > crowded.count);
    desc.max_distance = 0;
    const vks_match_list equal = check_once(&desc);
    assert_true(equal.count > 0 && !equal.truncated);
}

/* Floats with all their digits, among them an infinity and a NaN. */
static void distances_are_within_rounding(void **state) {
    (void)state;
    enum { QUERIES = 20, TRAIN = 50, LENGTH = 67 };
    for (vks_norm norm = VKS_NORM_L1; norm <= VKS_NORM_L2; norm += 2) {
        const vks_match_desc desc = describe(norm, 4 * LENGTH, QUERIES, TRAIN);
        const trial test = begin(&desc);
        test_random random = {3};
        for (uint32_t i = 0; i < TRAIN * LENGTH; i++)
            floats_of(test.inputs.train)[i] += random_signed(&random);
        floats_of(test.inputs.queries)[LENGTH - 1] = -NAN;
        floats_of(test.inputs.train)[0] = INFINITY;
        const vks_match_list *list = run(&test);
        vks_match_list *expected = ref_match(&desc, &test.inputs);
        assert_int_equal(list->count, QUERIES - 1);
        for (uint32_t i = 0; i < list->count; i++) {
            const vks_match got = vks_matches(list)[i], wanted = vks_matches(expected)[i];
            assert_int_equal(got.train, wanted.train);
            assert_true(fabsf(got.distance / wanted.distance - 1) < 2e-6f);
        }
        free(expected);
        vks_job_destroy(test.job);
    }
}

/* So many queries that the train set is cut into the fewest and longest slices. */
static void long_slices_are_searched_to_their_ends(void **state) {
    (void)state;
    const vks_match_desc descs[] = {
        describe(VKS_NORM_HAMMING, 32, 2048, 70000),
        describe(VKS_NORM_L1, VKS_MATCH_MAX_DESCRIPTOR_SIZE, 2048, 992)};
    for (size_t i = 0; i < (gpu_long_sweeps() ? 2 : 1); i++) {
        const trial test = begin(&descs[i]);
        test.inputs.queries->count = 3;
        const size_t words = descs[i].descriptor_size / 4;
        memcpy(floats_of(test.inputs.train) + (descs[i].max_train - 1) * words,
               floats_of(test.inputs.queries), 4 * words);
        assert_int_equal(check(&test).count, 3);
        vks_job_destroy(test.job);
    }
}

static void more_workgroups_than_lanes(void **state) {
    (void)state;
    vks_match_desc desc = describe(VKS_NORM_HAMMING, 32, 17000, gpu_long_sweeps() ? 2000 : 3);
    desc.ratio = 0.99f;
    assert_in_range(check_once(&desc).count, 1, 16999);
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    const vks_match_desc good = describe(VKS_NORM_HAMMING, 32, 10, 10);
    vks_match_desc bad[] = {good, good, good, good, good, good, good, good, good, good};
    const char *const says[] = {"norm is 3",
                                "mode is 3",
                                "descriptor_size is 61",
                                "max_train is 0",
                                "ratio is 1.5",
                                "max_distance is",
                                "k is 257",
                                "cross_check is",
                                "ratio test",
                                "mask is 7 x 9; it must be max_train x max_queries"};
    bad[0].norm = 3;
    bad[1].mode = 3;
    bad[2].descriptor_size = 61;
    bad[3].max_train = 0;
    bad[4].ratio = 1.5f;
    bad[5].max_distance = NAN;
    bad[6].mode = bad[7].mode = bad[8].mode = VKS_MATCH_K_NEAREST;
    bad[6].k = 257;
    bad[7].cross_check = true;
    bad[8].ratio = 0.5f;
    bad[9].mask = (vks_image){7, 9, VKS_TYPE_U8, 1, 0};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ASSERT_REFUSED(gpu_query(&bad[i].base), VKS_INVALID_ARGUMENT, says[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(any_counts_up_to_the_capacities),
                                       GPU_TEST(tests_of_the_best_match),
                                       GPU_TEST(many_nearest_with_many_ties),
                                       GPU_TEST(a_radius_includes_its_edge_and_reports_a_full_list),
                                       GPU_TEST(distances_are_within_rounding),
                                       GPU_TEST(long_slices_are_searched_to_their_ends),
                                       GPU_TEST(more_workgroups_than_lanes),
                                       GPU_TEST(bad_requests_are_refused)};
    return RUN_GPU_TESTS(tests);
}
