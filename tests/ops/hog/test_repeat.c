/* The same input gives the same bits: on replay, in any slot, in any number of passes or parts, and
 * whatever else is running. VKSIGHT_TEST_REPLAYS is 1000 by default, or 3 on a software device. */
#include "ops/hog/harness.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const hog_defaults operators[] = {vks_hog_scores_defaults, vks_hog_describe_defaults,
                                         vks_hog_detect_defaults, vks_hog_opencv_defaults};

static vks_hog_desc busy_desc(hog_defaults defaults, const vks_model *model,
                              const test_image *image) {
    vks_hog_desc desc = hog_desc(defaults, model, image);
    desc.scale = 1.3;
    desc.padding = (vks_size){8, 8};
    desc.thresholds[0] = -0.1f;
    return desc;
}

static void check_replays(const vks_hog_desc *desc) {
    const bool software =
        vks_runner_get_device(gpu_runner())->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    const int count = environment_number("VKSIGHT_TEST_REPLAYS", software ? 3 : 1000);
    const hog_run run = hog_start(desc, colour.pixels);
    const size_t size = hog_output_size(&run);
    assert_true(size > sizeof(vks_box_list));
    void *first = duplicate(run.output, size);
    test_image other = image_mirror(&colour);
    for (int i = 0; i < count; i++) {
        /* Another frame leaves other values behind in the working memory. */
        if (i % 10 == 1)
            assert_true(memcmp(gpu_run(run.job, other.pixels), first, size) != 0);
        if (memcmp(gpu_run(run.job, colour.pixels), first, size) != 0)
            FAIL("replay %d differs", i);
    }
    image_free(&other);
    free(first);
    vks_job_destroy(run.job);
}

static void replays_give_the_same_bits(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(operators); i++) {
        const vks_hog_desc desc = busy_desc(operators[i / 2], i % 2 ? odd : small, &colour);
        check_replays(&desc);
    }
    vks_hog_desc truncating = busy_desc(vks_hog_detect_defaults, small, &colour);
    truncating.grouping = VKS_GROUP_NONE;
    truncating.max_hits = 100;
    check_replays(&truncating);
}

/* Lowers the budget until it is refused, and leaves the last that was accepted. */
static vks_plan_info squeeze_budget(vks_hog_desc *desc) {
    vks_plan_info accepted, info;
    ASSERT_OK(hog_query(desc, &accepted));
    vks_hog_desc tried = *desc;
    tried.memory_budget = accepted.working_memory;
    while (hog_query(&tried, &info) == VKS_OK) {
        assert_true(info.working_memory <= tried.memory_budget);
        accepted = info;
        *desc = tried;
        tried.memory_budget = tried.memory_budget * 4 / 5;
    }
    assert_non_null(strstr(test_error.message, "memory_budget"));
    return accepted;
}

static void a_small_memory_budget_changes_no_bit(void **state) {
    (void)state;
    test_image tall = image_crop(&colour, (vks_rect){0, 0, 103, 501});
    for (size_t i = 0; i < 2 * COUNT_OF(operators); i++) {
        vks_hog_desc desc = busy_desc(operators[i / 2], i % 2 ? odd : small, &tall);
        desc.max_hits = 500;
        const hog_run roomy = hog_start(&desc, tall.pixels);
        const vks_plan_info tight = squeeze_budget(&desc);
        assert_true(tight.pass_count > roomy.info->pass_count);
        assert_same_output(&roomy, &desc, tall.pixels);
        desc.memory_budget = (desc.memory_budget + roomy.info->working_memory) / 2;
        assert_same_output(&roomy, &desc, tall.pixels);
        vks_job_destroy(roomy.job);
    }
    image_free(&tall);
}

static void the_number_of_parts_changes_no_bit(void **state) {
    (void)state;
    const uint32_t counts[] = {2, 7, VKS_HOG_MAX_PARTS};
    for (size_t i = 0; i < 2; i++) {
        vks_hog_desc desc = busy_desc(vks_hog_detect_defaults, i ? odd : small, &colour);
        desc.grouping = VKS_GROUP_NONE;
        const hog_run whole = hog_start(&desc, colour.pixels);
        for (size_t j = 0; j < COUNT_OF(counts); j++) {
            vks_plan_info info;
            desc.part_count = counts[j];
            ASSERT_OK(hog_query(&desc, &info));
            assert_int_equal(info.part_count, counts[j]);
            assert_same_output(&whole, &desc, colour.pixels);
        }
        vks_job_destroy(whole.job);
    }
}

static void an_8k_frame_stays_within_the_default_budget(void **state) {
    (void)state;
    test_image huge = image_crop(&grey, (vks_rect){0, 0, 7680, 4320});
    vks_hog_desc desc = hog_desc(vks_hog_detect_defaults, NULL, &huge);
    vks_plan_info info;
    desc.frame.format = VKS_FORMAT_RGBA8;
    ASSERT_OK(hog_query(&desc, &info));
    assert_true(info.working_memory <= 256 << 20);

    /* All its descriptors would take 7.6 GB, but a band of them is possible. */
    desc = hog_desc(vks_hog_describe_defaults, NULL, &huge);
    ASSERT_REFUSED(hog_query(&desc, &info), VKS_UNSUPPORTED, "");
    desc.row_count = 1;
    ASSERT_OK(hog_query(&desc, &info));
    assert_int_equal(info.outputs[0].data_size, sizeof(float) * 953 * 3780);

    desc = hog_desc(vks_hog_scores_defaults, NULL, &huge);
    desc.scale = 1.5;
    desc.min_height = 1500;
    assert_true(check_scores(&desc, &huge) > 1000);
    image_free(&huge);
}

/* Each has its own geometry or L2-Hys threshold, and all are in flight at once. */
static void detectors_do_not_disturb_each_other(void **state) {
    (void)state;
    vks_model_desc shape = *vks_model_get_desc(small);
    shape.l2hys_threshold = 0.05;
    vks_model *clamped = random_model(shape, 0);
    const vks_model *models[] = {small, odd, clamped, vks_model_people()};
    hog_run runs[COUNT_OF(models)];
    ref_search expected[COUNT_OF(models)];
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        const vks_hog_desc desc = busy_desc(vks_hog_scores_defaults, models[i], &colour);
        runs[i] = hog_start(&desc, colour.pixels);
        expected[i] = ref_score(&desc, &colour);
    }
    for (size_t i = 0; i < COUNT_OF(models); i++)
        ASSERT_OK(vks_job_resubmit(runs[i].job, 0, &test_error));
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        ASSERT_OK(vks_job_wait(runs[i].job, 0, &test_error));
        assert_floats_close("scores", vks_job_get_output(runs[i].job, 0, 0),
                            expected[i].scores.values, expected[i].scores.count, SCORE_TOLERANCE);
        ref_search_free(&expected[i]);
        vks_job_destroy(runs[i].job);
    }
    vks_model_destroy(clamped);
}

typedef struct worker {
    const vks_hog_desc *desc;
    vks_runner *runner;
    vks_job *job;
    const void *output;
    pthread_t thread;
    vks_error error;
} worker;

static void *work(void *argument) {
    worker *self = argument;
    if (vks_job_create(self->runner, &self->desc->base, &self->job, &self->error) == VKS_OK)
        vks_job_run(self->job, colour.pixels, &self->output, &self->error);
    return NULL;
}

static void two_threads_share_one_model(void **state) {
    (void)state;
    const vks_hog_desc desc = busy_desc(vks_hog_scores_defaults, small, &colour);
    const hog_run expected = hog_start(&desc, colour.pixels);
    const vks_runner_desc runner_desc = gpu_runner_desc();
    worker workers[] = {{.desc = &desc, .runner = gpu_runner()}, {.desc = &desc}};
    ASSERT_OK(vks_runner_create(&runner_desc, &workers[1].runner, &test_error));
    for (size_t i = 0; i < COUNT_OF(workers); i++)
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    for (size_t i = 0; i < COUNT_OF(workers); i++)
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        if (!workers[i].output)
            FAIL("thread %zu: %s", i, workers[i].error.message);
        assert_true(memcmp(workers[i].output, expected.output, hog_output_size(&expected)) == 0);
        vks_job_destroy(workers[i].job);
    }
    vks_runner_destroy(workers[1].runner);
    vks_job_destroy(expected.job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(replays_give_the_same_bits),
        GPU_TEST(a_small_memory_budget_changes_no_bit),
        GPU_TEST(the_number_of_parts_changes_no_bit),
        GPU_TEST(an_8k_frame_stays_within_the_default_budget),
        GPU_TEST(detectors_do_not_disturb_each_other),
        GPU_TEST(two_threads_share_one_model),
    };
    return RUN_HOG_TESTS(tests);
}
