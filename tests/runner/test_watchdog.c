/* Long work is cut into short dispatches and submissions, which changes no result. */
#include "gpu/host.h"
#include "gpu/recipe.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/selftest.h>
#include <vksight/vksight.h>

static const uint64_t phone_work = 1ull << 33;

static vks_runner *open_runner(uint64_t most_work) {
    const vks_runner_desc desc = gpu_runner_desc();
    vks_runner *runner = NULL;
    ASSERT_OK(vks_runner_create(&desc, &runner, &test_error));
    vks_runner_get_context(runner)->limits.most_work = most_work;
    return runner;
}

/* A phone's limits, but with room for the largest inputs. */
static vks_status write_for_phone(const vks_plan_desc *desc, vks_recipe *recipe) {
    static vks_context phone = {.limits = {.invocations = 128,
                                           .shared_bytes = 16384,
                                           .binding_bytes = INT32_MAX,
                                           .registers = 64,
                                           .few_registers = true}};
    phone.limits.most_work = phone_work;
    return vks_recipe_write(&phone, desc, recipe, &test_error);
}

/* `least_work` is counted by hand, so that a pass cannot seem short by understating its own. */
static void check_cut(const vks_plan_desc *desc, const char *shader, double least_work) {
    vks_recipe recipe;
    ASSERT_OK(write_for_phone(desc, &recipe));
    const vks_listed_pass *listed = recipe.passes.data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < recipe.passes.count; i++) {
        const vks_pass *pass = &listed[i].pass;
        if (pass->groups && pass->work * recipe.batch_size > 2 * phone_work)
            FAIL("%s has %.3g instructions", pass->shader->name, (double)pass->work);
        count += pass->groups && strcmp(pass->shader->name, shader) == 0;
    }
    assert_true(least_work > 2 * (double)phone_work);
    assert_in_range(count, least_work / (double)phone_work, VKS_MAX_CUTS);
    vks_recipe_free(&recipe);
}

static vks_hog_desc search(const vks_model *model, int32_t side) {
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, model);
    desc.frame = (vks_frame){.width = side, .height = side, .format = VKS_FORMAT_GREY8};
    desc.memory_budget = 8ull << 30;
    return desc;
}

static void huge_frames_and_batches_take_many_rounds(void **state) {
    (void)state;
    const double windows = 16384. / 8 * 16384 / 8;
    vks_hog_desc desc = search(vks_model_people(), 16384);
    check_cut(&desc.base, "hog_hits", 10 * windows * 3780);
    check_cut(&desc.base, "hog_blocks_grey", 10 * windows * 64 * 100);
    desc = search(vks_model_people(), 2048);
    desc.batch_size = 64;
    check_cut(&desc.base, "hog_hits", 9 * windows * 3780);
    desc = search(vks_model_faces(), 16384);
    check_cut(&desc.base, "fhog_hits", 3 * windows * 5 * 31 * 20 * 2);
}

static void the_most_hits_are_grouped_in_many_dispatches(void **state) {
    (void)state;
    vks_hog_desc desc = search(vks_model_people(), 2048);
    desc.max_hits = VKS_HOG_MAX_GROUPED_HITS;
    const double work = 8. * desc.max_hits * desc.max_hits;
    check_cut(&desc.base, "boxes_nest", work);
    desc.grouping = VKS_GROUP_OPENCV;
    desc.group_threshold = 2;
    check_cut(&desc.base, "boxes_link", work);
    check_cut(&desc.base, "boxes_average", work);
}

static void large_matches_are_cut_or_else_refused(void **state) {
    (void)state;
    vks_match_desc desc;
    vks_match_defaults(&desc, sizeof desc);
    desc.max_queries = desc.max_train = 80000;
    check_cut(&desc.base, "match_search", 80000. * 80000 * 8 * 2);
    desc.norm = VKS_NORM_L2;
    desc.descriptor_size = 128 * sizeof(float);
    check_cut(&desc.base, "match_search", 80000. * 80000 * 128 * 2);

    vks_filter_desc filter;
    vks_filter_defaults(&filter, sizeof filter);
    static const float weights[64 * 64];
    filter.input = (vks_image){8192, 8192, VKS_TYPE_U8, 1, 0};
    filter.kernel_size = (vks_size){64, 64};
    filter.kernel = weights;
    check_cut(&filter.base, "filter", 8192. * 8192 * 64 * 64);

    vks_runner *runner = open_runner(1);
    desc.mode = VKS_MATCH_K_NEAREST;
    desc.k = VKS_MATCH_MAX_K;
    desc.max_queries = desc.max_train = 16000;
    vks_job *job = NULL;
    ASSERT_REFUSED(vks_job_create(runner, &desc.base, &job, &test_error), VKS_UNSUPPORTED,
                   "more than 65536 dispatches");
    vks_runner_destroy(runner);
}

/* The self-test compares with OpenCV and dlib. */
static void the_shortest_dispatches_give_the_right_results(void **state) {
    (void)state;
    static const char *const names[] = {"boxes", "convolution",       "fhog.hits_grey",
                                        "flow",  "hog.detect_people", "lines.hough",
                                        "match", "refine.grey"};
    vks_runner *runner = open_runner(1);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const vks_selftest_desc desc = {.struct_size = sizeof desc, .only = names[i]};
        ASSERT_OK(vks_selftest_run(runner, &desc, &test_error));
    }
    vks_runner_destroy(runner);
}

static vks_job *start_detection(vks_runner *runner, vks_timing timing) {
    const vks_hog_desc plan = host_detection();
    vks_job_desc desc;
    vks_job_defaults(&desc, sizeof desc);
    desc.plans[0] = &plan.base;
    desc.timing = timing;
    vks_job *job = NULL;
    ASSERT_OK(vks_job_create_chain(runner, &desc, &job, &test_error));
    return job;
}

static void a_long_job_is_submitted_in_pieces_and_still_timed(void **state) {
    (void)state;
    const vks_hog_desc desc = host_detection();
    vks_box_list *expected = host_result(&desc, host.photo.pixels);
    vks_runner *runner = open_runner(1 << 22);
    vks_job *job = start_detection(runner, VKS_TIMING_PASSES);
    const vks_plan *plan = vks_job_get_plan(job, 0);
    const uint32_t passes = vks_plan_get_info(plan)->pass_count;
    disguise.submits = 0;
    assert_true(same_box_lists(gpu_run(job, host.photo.pixels), expected));

    double load = 0, total = 0, *times = allocate(passes, sizeof *times);
    ASSERT_OK(vks_job_get_times(job, 0, &total, times, &test_error));
    for (uint32_t pass = 0; pass < passes; pass++) {
        const double own = vks_plan_get_pass_load(plan, pass);
        load += own < 1 ? own : 1;
        assert_true(own > 0 && times[pass] >= 0);
    }
    assert_true(load > 4 && total > 0);
    assert_in_range(disguise.submits, load, 2 * load + 1);
    assert_true(vks_plan_get_pass_load(plan, passes) == 0);

    const host_commands commands = host_begin();
    ASSERT_INVALID(vks_plan_record_passes, "count is", plan, 0, 1, passes, commands.buffer,
                   VK_NULL_HANDLE, 0);
    host_commands_destroy(&commands);
    free(times);
    free(expected);
    vks_job_destroy(job);
    vks_runner_destroy(runner);
}

static void a_short_job_is_one_submission(void **state) {
    (void)state;
    vks_runner *runner = open_runner(phone_work);
    vks_job *job = start_detection(runner, VKS_TIMING_OFF);
    disguise.submits = 0;
    gpu_run(job, host.photo.pixels);
    assert_int_equal(disguise.submits, 1);
    vks_job_destroy(job);
    vks_runner_destroy(runner);
}

static void a_job_whose_second_submission_fails_can_be_destroyed(void **state) {
    (void)state;
    vks_runner *runner = open_runner(1 << 22);
    vks_job *job = start_detection(runner, VKS_TIMING_OFF);
    spy.failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    spy.fail_at = spy.calls + 3; /* The first call resets the fence. */
    disguise.submits = 0;
    ASSERT_REFUSED(vks_job_submit(job, 0, &test_error), VKS_OUT_OF_MEMORY, "vkQueueSubmit");
    assert_int_equal(disguise.submits, 1);
    ASSERT_INVALID(vks_job_submit, "failed halfway", job, 0);
    vks_job_destroy(job);
    vks_runner_destroy(runner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(huge_frames_and_batches_take_many_rounds),
        HOST_TEST(the_most_hits_are_grouped_in_many_dispatches),
        HOST_TEST(large_matches_are_cut_or_else_refused),
        HOST_TEST(the_shortest_dispatches_give_the_right_results),
        HOST_TEST(a_long_job_is_submitted_in_pieces_and_still_timed),
        HOST_TEST(a_short_job_is_one_submission),
        HOST_TEST(a_job_whose_second_submission_fails_can_be_destroyed)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
