/* Jobs on real and pretended devices, against the same plans in a host of the core alone. */
#include "gpu/host.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/vksight.h>

enum { WIDTH = 21, HEIGHT = 10, SLOTS = 3, FRAMES = 7 };

static const disguise_state discrete_card = {.type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                                             .memory = {{.flags = LOCAL},
                                                        {.flags = VISIBLE | CACHED},
                                                        {.flags = LOCAL | VISIBLE | COHERENT}},
                                             .transfer_queue = true};

static vks_runner *open_runner(const disguise_state *device) {
    if (device)
        disguise = *device;
    const vks_runner_desc desc = gpu_runner_desc();
    vks_runner *runner = NULL;
    ASSERT_OK(vks_runner_create(&desc, &runner, &test_error));
    return runner;
}

static vks_hog_desc grey_gradients(int32_t width, uint32_t slot_count) {
    vks_hog_desc desc =
        host_gradients((vks_frame){.width = width, .height = HEIGHT, .format = VKS_FORMAT_GREY8});
    desc.base.slot_count = slot_count;
    return desc;
}

static vks_copy_desc first_stage(uint32_t slot_count) {
    vks_copy_desc desc;
    vks_copy_defaults(&desc, sizeof desc);
    desc.base.slot_count = slot_count;
    desc.size = WIDTH * HEIGHT;
    return desc;
}

static vks_job *create_job(vks_runner *runner, const vks_hog_desc *plan, vks_timing timing) {
    vks_job_desc desc;
    vks_job_defaults(&desc, sizeof desc);
    desc.plans[0] = &plan->base;
    desc.timing = timing;
    vks_job *job = NULL;
    ASSERT_OK(vks_job_create_chain(runner, &desc, &job, &test_error));
    return job;
}

static void assert_output(const vks_job *job, uint32_t slot, uint32_t output,
                          const void *expected) {
    assert_memory_equal(vks_job_get_output(job, slot, output), expected,
                        vks_job_get_output_port(job, output)->data_size);
}

/* Streams different frames through all the slots of a job on a pretended device. */
static void check_stream(const disguise_state *device, int32_t width, uint32_t slot_count) {
    const vks_hog_desc plan = grey_gradients(width, slot_count);
    test_image frames[FRAMES];
    void *expected[FRAMES];
    spy_reset();
    for (uint32_t i = 0; i < FRAMES; i++) {
        frames[i] = image_noise(width, HEIGHT, 1, i);
        expected[i] = host_result(&plan, frames[i].pixels);
    }
    spy_reset();
    spy.watch_heap = true;
    vks_runner *runner = open_runner(device);
    vks_job *job = create_job(runner, &plan, VKS_TIMING_OFF);
    const int created = spy.created;
    for (uint32_t i = 0; i < FRAMES + slot_count; i++) {
        const uint32_t slot = i % slot_count;
        ASSERT_OK(vks_job_wait(job, slot, &test_error));
        if (i >= slot_count)
            assert_output(job, slot, 0, expected[i - slot_count]);
        if (i >= FRAMES)
            continue;
        memcpy(vks_job_get_input(job, slot, 0), frames[i].pixels, image_bytes(&frames[i]));
        ASSERT_OK(vks_job_submit(job, slot, &test_error));
    }
    const uint32_t last = (FRAMES - 1) % slot_count;
    ASSERT_OK(vks_job_resubmit(job, last, &test_error));
    ASSERT_OK(vks_job_wait(job, last, &test_error));
    assert_output(job, last, 0, expected[FRAMES - 1]);
    assert_int_equal(spy.created, created);
    ASSERT_OK(vks_job_resubmit(job, last, &test_error)); /* Destruction waits for it. */
    vks_job_destroy(job);
    vks_runner_destroy(runner);
    assert_int_equal(spy.alive, 0);
    for (uint32_t i = 0; i < FRAMES; i++) {
        image_free(&frames[i]);
        free(expected[i]);
    }
}

static void slots_stream_on_the_real_device(void **state) {
    (void)state;
    check_stream(NULL, WIDTH, SLOTS);
}

static void unified_memory_needs_no_copy_and_may_be_incoherent(void **state) {
    (void)state;
    const disguise_state phone = {.type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                  .memory = {{.flags = LOCAL}, {.flags = LOCAL | VISIBLE | CACHED}},
                                  .transfer_queue = true};
    check_stream(&phone, WIDTH, SLOTS);
    assert_int_equal(spy.stages & VK_PIPELINE_STAGE_TRANSFER_BIT, 0);
    assert_int_equal(disguise.transfer_submits, 0);
    assert_int_equal(disguise.allocations[1], 1 + 2 * SLOTS);
}

static void a_card_uploads_on_its_transfer_queue(void **state) {
    (void)state;
    check_stream(&discrete_card, WIDTH, SLOTS);
    assert_int_equal(disguise.transfer_submits, FRAMES);
    assert_int_equal(disguise.semaphore_waits, FRAMES);
    assert_int_equal(disguise.unshared_copy_targets, 0);
    /* Inputs on the device; staging and small outputs on the host; tables where both reach. */
    assert_memory_equal(disguise.allocations, ((int[]){SLOTS, 2 * SLOTS, 1}), 3 * sizeof(int));
}

static void a_card_copies_large_outputs_and_needs_no_shared_memory(void **state) {
    (void)state;
    disguise_state card = discrete_card;
    card.memory[2].flags = 0;
    check_stream(&card, 9001, 1);
    assert_int_equal(disguise.transfer_submits, 0);
    assert_memory_equal(disguise.allocations, ((int[]){2, 3}), 2 * sizeof(int));
}

static void a_card_may_have_one_queue_and_a_full_shared_heap(void **state) {
    (void)state;
    disguise_state card = discrete_card;
    card.transfer_queue = false;
    card.memory[2].full = true;
    check_stream(&card, WIDTH, 2);
    assert_int_equal(disguise.semaphore_waits, 0);
}

static void a_card_detects(void **state) {
    (void)state;
    const vks_hog_desc plan = host_detection();
    vks_runner *runner = open_runner(&discrete_card);
    /* In the same disguise, since a card may get other kernels than a CPU. */
    const vks_context_desc settings = host_context_desc();
    vks_context *context = host_context(&settings);
    const host_plan plain = host_plan_create(context, &plan.base, host.photo.pixels);
    const vks_box_list *expected = host_plan_run(&plain, 0);
    assert_true(expected->count > 1);
    vks_job *job = create_job(runner, &plan, VKS_TIMING_OFF);
    assert_true(same_box_lists(gpu_run(job, host.photo.pixels), expected));
    vks_job_destroy(job);
    vks_runner_destroy(runner);
    host_plan_destroy(&plain);
    vks_context_destroy(context);
}

static float best_score(vks_detector *detector, const test_image *image) {
    const vks_frame frame = image_frame(image);
    const vks_detections *found = NULL;
    ASSERT_OK(vks_detector_run(detector, &frame, image->pixels, &found, &test_error));
    assert_true(found->count > 0);
    return found->boxes[0].score;
}

/* Each picture is the first with more columns, which the search leaves out. */
static void a_detector_reuses_memory_for_new_sizes(void **state) {
    (void)state;
    vks_hog_desc search;
    vks_hog_detect_defaults(&search, sizeof search, NULL);
    search.roi = (vks_rect){0, 0, 64, 128};
    search.thresholds[0] = -100;
    vks_detector_desc desc;
    vks_detector_defaults(&desc, sizeof desc, NULL);
    desc.runner = open_runner(&discrete_card);
    desc.search = &search;
    desc.max_plans = 3;
    vks_detector *detector = NULL;
    ASSERT_OK(vks_detector_create(&desc, &detector, &test_error));
    float first = 0;
    for (int32_t i = 0; i < 30; i++) {
        if (i == 10)
            memset(disguise.allocations, 0, sizeof disguise.allocations);
        test_image image = image_load_part(GREY_PHOTO, (vks_rect){0, 0, 200 + i * 17 % 31, 128});
        const float score = best_score(detector, &image);
        first = i ? first : score;
        assert_true(score == first);
        image_free(&image);
    }
    assert_int_equal(disguise.allocations[0] + disguise.allocations[1] + disguise.allocations[2],
                     0);
    vks_detector_destroy(detector);
    vks_runner_destroy(desc.runner);
    assert_int_equal(spy.alive, 0);
}

static void links_feed_later_plans(void **state) {
    (void)state;
    const vks_copy_desc first = first_stage(2);
    const vks_hog_desc second = grey_gradients(WIDTH, 2);
    vks_hog_desc mirrored = second;
    mirrored.frame.mirror = true;
    test_image frames[] = {image_noise(WIDTH, HEIGHT, 1, 1), image_noise(WIDTH, HEIGHT, 1, 2)};
    void *expected[2][3];
    for (int i = 0; i < 2; i++) {
        expected[i][0] = duplicate(frames[i].pixels, WIDTH * HEIGHT);
        expected[i][1] = host_result(&second, expected[i][0]);
        expected[i][2] = host_result(&mirrored, expected[i][0]);
    }
    vks_runner *runner = open_runner(&discrete_card);
    vks_job_desc desc = {.struct_size = sizeof desc, .plans = {&first.base, &second.base}};
    vks_job *job = NULL;
    ASSERT_OK(vks_job_create_chain(runner, &desc, &job, &test_error));
    gpu_run(job, frames[0].pixels);
    assert_output(job, 0, 0, expected[0][1]);
    assert_null(vks_job_get_input_port(job, 1));
    assert_null(vks_job_get_output_port(job, 1));
    vks_job_destroy(job);

    /* Plan 0 feeds plans 2 and 3. Plan 1 stands alone, and gets the other frame. */
    const vks_link links[] = {{.to_plan = 3}, {.to_plan = 2}};
    desc = (vks_job_desc){.struct_size = sizeof desc,
                          .plans = {&first.base, &first.base, &second.base, &mirrored.base},
                          .links = links,
                          .link_count = 2};
    ASSERT_OK(vks_job_create_chain(runner, &desc, &job, &test_error));
    for (uint32_t slot = 0; slot < 2; slot++) {
        for (uint32_t input = 0; input < 2; input++)
            memcpy(vks_job_get_input(job, slot, input), frames[slot ^ input].pixels,
                   WIDTH * HEIGHT);
        ASSERT_OK(vks_job_submit(job, slot, &test_error));
    }
    for (uint32_t slot = 0; slot < 2; slot++) {
        ASSERT_OK(vks_job_wait(job, slot, &test_error));
        for (uint32_t output = 0; output < 3; output++)
            assert_output(job, slot, output, expected[output ? slot : !slot][output]);
    }
    assert_true(vks_job_get_plan(job, 3) && !vks_job_get_plan(job, 4));
    vks_job_destroy(job);
    vks_runner_destroy(runner);
    for (int i = 0; i < 6; i++)
        free(expected[i / 3][i % 3]);
    image_free(&frames[0]);
    image_free(&frames[1]);
}

static void bad_chains_are_refused(void **state) {
    (void)state;
    const vks_copy_desc first = first_stage(1);
    const vks_hog_desc second = grey_gradients(WIDTH, 1), wider = grey_gradients(WIDTH + 1, 1),
                       two_slots = grey_gradients(WIDTH, 2);
    vks_hog_desc view = second;
    view.frame.format = VKS_FORMAT_IMAGE_VIEW;
    view.frame.view_format = VK_FORMAT_R8_UNORM;
    const struct {
        const char *words;
        const vks_hog_desc *second;
        vks_link links[2];
        uint32_t link_count;
    } cases[] = {{"plans[1] takes 220", &wider, {{0, 0, 1, 0}}, 1},
                 {"slot_count of 2", &two_slots, {{0, 0, 1, 0}}, 1},
                 {"image view", &view, {{0}}, 0},
                 {"to_plan is 2", &second, {{0, 0, 2, 0}}, 1},
                 {"from_plan is 1", &second, {{1, 0, 1, 0}}, 1},
                 {"output is 1", &second, {{0, 1, 1, 0}}, 1},
                 {"input is 9", &second, {{0, 0, 1, 9}}, 1},
                 {"two links", &second, {{0, 0, 1, 0}, {0, 0, 1, 0}}, 2}};
    spy.watch_heap = true;
    vks_runner *runner = open_runner(NULL);
    vks_job *job = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vks_job_desc desc = {.struct_size = sizeof desc,
                                   .plans = {&first.base, &cases[i].second->base},
                                   .links = cases[i].links,
                                   .link_count = cases[i].link_count};
        ASSERT_INVALID(vks_job_create_chain, cases[i].words, runner, &desc, &job);
        assert_null(job);
    }
    ASSERT_INVALID(vks_job_create, "plans[0] is NULL", runner, NULL, &job);
    ASSERT_INVALID(vks_job_create, "runner is NULL", NULL, &first.base, &job);
    vks_runner_destroy(runner);
    assert_int_equal(spy.alive, 0);
}

static void images_of_one_size_but_two_shapes_do_not_link(void **state) {
    (void)state;
    vks_convert_desc first, second;
    vks_convert_defaults(&first, sizeof first);
    first.input = (vks_image){.width = 8, .height = 4, .type = VKS_TYPE_F32, .channels = 1};
    second = first;
    const vks_job_desc desc = {.struct_size = sizeof desc, .plans = {&first.base, &second.base}};
    const vks_image shapes[] = {{4, 8, VKS_TYPE_F32, 1, 0}, {8, 4, VKS_TYPE_U8, 4, 0}};
    vks_runner *runner = open_runner(NULL);
    vks_job *job = NULL;
    ASSERT_OK(vks_job_create_chain(runner, &desc, &job, &test_error));
    vks_job_destroy(job);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        second.input = shapes[i];
        ASSERT_INVALID(vks_job_create_chain, "different shapes", runner, &desc, &job);
    }
    vks_runner_destroy(runner);
}

static void refuse_link(vks_runner *runner, const vks_plan_desc *from, const vks_plan_desc *to,
                        vks_link link, const char *words) {
    vks_job_desc desc;
    vks_job_defaults(&desc, sizeof desc);
    desc.plans[0] = from;
    desc.plans[1] = to;
    desc.links = &link;
    desc.link_count = 1;
    vks_job *job = NULL;
    ASSERT_INVALID(vks_job_create_chain, words, runner, &desc, &job);
}

/* A keypoint and one of ORB's descriptors both have 32 bytes. */
static void lists_of_one_size_but_two_kinds_do_not_link(void **state) {
    (void)state;
    vks_orb_desc orb;
    vks_orb_defaults(&orb, sizeof orb);
    orb.input = (vks_image){64, 64, VKS_TYPE_U8, 1, 0};
    vks_match_desc match;
    vks_match_defaults(&match, sizeof match);
    vks_sparse_flow_desc flow;
    vks_sparse_flow_defaults(&flow, sizeof flow);
    flow.input = orb.input;
    flow.max_points = orb.max_keypoints;
    vks_runner *runner = open_runner(NULL);
    refuse_link(runner, &orb.base, &match.base, (vks_link){0, 0, 1, 0},
                "the keypoints of plans[0] cannot feed the query descriptors");
    refuse_link(runner, &orb.base, &flow.base, (vks_link){0, 1, 1, 2},
                "the descriptors of plans[0] cannot feed the point list");
    vks_runner_destroy(runner);
}

static void a_frame_takes_only_an_image_of_its_shape(void **state) {
    (void)state;
    vks_transpose_desc turn;
    vks_transpose_defaults(&turn, sizeof turn);
    const struct {
        vks_image turned;
        vks_frame frame;
        const char *words;
    } cases[] = {{{16, 12, VKS_TYPE_U8, 1, 0}, {16, 12, .format = VKS_FORMAT_GREY8}, "shapes"},
                 {{12, 16, VKS_TYPE_F32, 1, 0}, {16, 12, .format = VKS_FORMAT_RGBA8}, "shapes"},
                 {{18, 4, VKS_TYPE_F32, 1, 0}, {16, 12, .format = VKS_FORMAT_NV12}, "kinds"}};
    vks_runner *runner = open_runner(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        turn.input = cases[i].turned;
        const vks_hog_desc hog = host_gradients(cases[i].frame);
        refuse_link(runner, &turn.base, &hog.base, (vks_link){.to_plan = 1}, cases[i].words);
    }
    vks_runner_destroy(runner);
}

static void misuse_is_refused(void **state) {
    (void)state;
    const vks_hog_desc plan = grey_gradients(WIDTH, 2);
    vks_runner *runner = open_runner(NULL);
    vks_job *job = create_job(runner, &plan, VKS_TIMING_TOTAL);
    const void *output = NULL;
    double total = 0, passes[8];
    ASSERT_INVALID(vks_job_resubmit, "has not run", job, 0);
    ASSERT_INVALID(vks_job_get_times, "has not run", job, 0, &total, NULL);
    ASSERT_INVALID(vks_job_submit, "slot is 2", job, 2);
    ASSERT_INVALID(vks_job_wait, "job is NULL", NULL, 0);
    ASSERT_INVALID(vks_job_run, "input is NULL", job, NULL, &output);
    ASSERT_OK(vks_job_submit(job, 0, &test_error));
    ASSERT_INVALID(vks_job_submit, "in flight", job, 0);
    ASSERT_INVALID(vks_job_resubmit, "in flight", job, 0);
    ASSERT_INVALID(vks_job_run, "in flight", job, host.photo.pixels, &output);
    ASSERT_INVALID(vks_job_get_times, "in flight", job, 0, &total, NULL);
    ASSERT_OK(vks_job_wait(job, 0, &test_error));
    ASSERT_INVALID(vks_job_get_times, "VKS_TIMING_PASSES", job, 0, &total, passes);
    assert_true(!vks_job_get_input(job, 2, 0) && !vks_job_get_input(job, 0, 1));
    assert_true(!vks_job_get_output(job, 2, 0) && !vks_job_get_output(job, 0, 1));
    vks_job_destroy(job);
    vks_runner_destroy(runner);
}

static void times_add_up_or_are_unsupported(void **state) {
    (void)state;
    vks_hog_desc plan = grey_gradients(WIDTH, 2);
    plan.frame.mirror = true;
    for (int missing = 0; missing < 2; missing++) {
        vks_runner *runner = open_runner(&(disguise_state){.no_timestamps = missing});
        vks_job *job = create_job(runner, &plan, VKS_TIMING_PASSES);
        ASSERT_OK(vks_job_submit(job, 1, &test_error));
        ASSERT_OK(vks_job_wait(job, 1, &test_error));
        double total = -1, passes[] = {-1, -1, -1};
        const vks_status status = vks_job_get_times(job, 1, &total, passes, &test_error);
        ASSERT_REFUSED(status, missing ? VKS_UNSUPPORTED : VKS_OK, "no timestamps");
        assert_true(missing ? total == -1
                            : passes[0] >= 0 && passes[1] >= 0 && passes[0] + passes[1] == total);
        assert_true(passes[2] == -1);
        vks_job_destroy(job);
        vks_runner_destroy(runner);
    }
}

static vks_runner *attempted_runner;

static vks_status attempt_job(void) {
    const vks_copy_desc first = first_stage(2);
    const vks_hog_desc second = grey_gradients(WIDTH, 2);
    const vks_job_desc desc = {.struct_size = sizeof desc,
                               .plans = {&first.base, &second.base},
                               .timing = VKS_TIMING_PASSES};
    vks_job *job = NULL;
    const void *output = NULL;
    vks_status status = vks_job_create_chain(attempted_runner, &desc, &job, &test_error);
    assert_true((status == VKS_OK) == (job != NULL));
    if (status == VKS_OK)
        status = vks_job_run(job, host.photo.pixels, &output, &test_error);
    vks_job_destroy(job);
    return status;
}

static void each_failure_is_reported_without_a_leak(void **state) {
    (void)state;
    spy.watch_heap = true;
    attempted_runner = open_runner(&discrete_card);
    ASSERT_OK(attempt_job()); /* The runner keeps the pipelines. */
    spy_fail_each_call(attempt_job, 60);
    vks_runner_destroy(attempted_runner);
    assert_int_equal(spy.alive, 0);
}

static void a_lost_device_stays_lost_and_can_be_destroyed(void **state) {
    (void)state;
    static const char *const calls[] = {"vkQueueSubmit", "vkWaitForFences"};
    const vks_hog_desc plan = grey_gradients(WIDTH, 2);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        spy_reset();
        vks_runner *runner = open_runner(&discrete_card);
        vks_job *job = create_job(runner, &plan, VKS_TIMING_OFF), *another = NULL;
        const void *output = NULL;
        ASSERT_OK(vks_job_submit(job, 1, &test_error));
        spy.fail_always = calls[i];
        spy.failure = VK_ERROR_DEVICE_LOST;
        ASSERT_REFUSED(vks_job_run(job, host.photo.pixels, &output, &test_error), VKS_DEVICE_LOST,
                       calls[i]);
        ASSERT_REFUSED(vks_job_wait(job, 1, &test_error), VKS_DEVICE_LOST, "lost");
        ASSERT_REFUSED(vks_job_create(runner, &plan.base, &another, &test_error), VKS_DEVICE_LOST,
                       "lost");
        vks_job_destroy(job);
        vks_runner_destroy(runner);
        assert_int_equal(spy.alive, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(slots_stream_on_the_real_device),
        HOST_TEST(unified_memory_needs_no_copy_and_may_be_incoherent),
        HOST_TEST(a_card_uploads_on_its_transfer_queue),
        HOST_TEST(a_card_copies_large_outputs_and_needs_no_shared_memory),
        HOST_TEST(a_card_may_have_one_queue_and_a_full_shared_heap),
        HOST_TEST(a_card_detects),
        HOST_TEST(a_detector_reuses_memory_for_new_sizes),
        HOST_TEST(links_feed_later_plans),
        HOST_TEST(bad_chains_are_refused),
        HOST_TEST(images_of_one_size_but_two_shapes_do_not_link),
        HOST_TEST(lists_of_one_size_but_two_kinds_do_not_link),
        HOST_TEST(a_frame_takes_only_an_image_of_its_shape),
        HOST_TEST(misuse_is_refused),
        HOST_TEST(times_add_up_or_are_unsupported),
        HOST_TEST(each_failure_is_reported_without_a_leak),
        HOST_TEST(a_lost_device_stays_lost_and_can_be_destroyed)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
