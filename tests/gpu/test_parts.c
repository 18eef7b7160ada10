/* A detection that is spread over several command buffers. */
#include "gpu/host.h"
#include "support/refiner.h"

#include <stdlib.h>

static void only_the_first_part_reads_and_only_the_last_writes(void **state) {
    (void)state;
    vks_hog_desc desc = host_detection();
    vks_box_list *expected = host_result(&desc, host.photo.pixels);
    assert_true(expected->count > 1);
    desc.base.slot_count = 2;
    static const uint32_t part_counts[] = {2, 5, VKS_HOG_MAX_PARTS};
    for (size_t i = 0; i < COUNT_OF(part_counts); i++) {
        desc.part_count = part_counts[i];
        const host_plan plan = host_plan_create(host.context, &desc.base, NULL);
        assert_int_equal(plan.info->part_count, desc.part_count);
        memcpy(plan.inputs[0].bytes, host.photo.pixels, image_bytes(&host.photo));
        ASSERT_OK(vks_hog_set_threshold(plan.plan, 1, 0, 100, &test_error));
        for (uint32_t part = 0; part < desc.part_count; part++) {
            const host_commands commands = host_begin();
            for (int slot = 0; slot < 2; slot++)
                assert_int_equal(*(const uint32_t *)plan.outputs[slot].bytes, 0xCDCDCDCD);
            ASSERT_OK(
                vks_plan_record_part(plan.plan, part % 2, part, commands.buffer, &test_error));
            host_finish(&commands);
            memset(plan.inputs[0].bytes, (int)part, image_bytes(&host.photo));
            ASSERT_OK(vks_hog_set_threshold(plan.plan, 0, 0, 100, &test_error));
        }
        assert_true(same_box_lists(plan.outputs[(desc.part_count - 1) % 2].bytes, expected));
        host_plan_destroy(&plan);
    }
    free(expected);
}

enum { PARTS = 4, BATCH = 2 };

/* Each digit runs that part, and W the whole plan. The last output is what counts. */
static const struct {
    const char *order;
    bool finds;
} sequences[] = {{"23", false},    {"3", false},     {"123", false},  {"0123", true},
                 {"3", false},     {"123", false},   {"013", false},  {"01123", false},
                 {"010123", true}, {"01W23", false}, {"0213", false}, {"230123", true},
                 {"12W", true}};

/* The command buffers are recorded once, in order, so only the device can know what ran. */
static void check_sequences(vks_hog_desc desc) {
    vks_box_list *expected = host_result(&desc, host.photo.pixels);
    assert_true(expected->count > 0);
    desc.part_count = PARTS;
    desc.batch_size = BATCH;
    const host_plan plan = host_plan_create(host.context, &desc.base, NULL);
    char *frames = plan.inputs[0].bytes, *lists = plan.outputs[0].bytes;
    for (size_t item = 0; item < BATCH; item++)
        memcpy(frames + item * plan.info->inputs[0].item_size, host.photo.pixels,
               image_bytes(&host.photo));
    host_commands recorded[PARTS + 1];
    for (uint32_t part = 0; part <= PARTS; part++) {
        recorded[part] = host_begin();
        ASSERT_OK(part < PARTS
                      ? vks_plan_record_part(plan.plan, 0, part, recorded[part].buffer, &test_error)
                      : vks_plan_record(plan.plan, 0, recorded[part].buffer, &test_error));
        host_end(&recorded[part]);
    }
    const vks_box_list empty = {.vertex_count = desc.vertex_count};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        memset(lists, 0xCD, plan.info->outputs[0].size);
        for (const char *step = sequences[i].order; *step; step++)
            host_submit_and_wait(&recorded[*step == 'W' ? PARTS : *step - '0']);
        for (size_t item = 0; item < BATCH; item++)
            if (!same_box_lists((void *)(lists + item * plan.info->outputs[0].item_size),
                                sequences[i].finds ? expected : &empty))
                FAIL("sequence %zu, %s, gives a wrong list for item %zu", i, sequences[i].order,
                     item);
    }
    for (uint32_t part = 0; part <= PARTS; part++)
        host_commands_destroy(&recorded[part]);
    host_plan_destroy(&plan);
    free(expected);
}

static void a_broken_sequence_gives_an_empty_list(void **state) {
    (void)state;
    vks_hog_desc desc = host_detection();
    desc.vertex_count = 10;
    check_sequences(desc);
}

static void so_does_that_of_a_refined_model(void **state) {
    (void)state;
    vks_model *model = refined_model(1);
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, model);
    desc.frame = image_frame(&host.photo);
    desc.thresholds[0] = -1000;
    desc.max_proposals = 16;
    check_sequences(desc);
    vks_model_destroy(model);
}

static void and_that_of_a_dlib_model(void **state) {
    (void)state;
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, vks_model_faces());
    desc.frame = image_frame(&host.photo);
    desc.thresholds[0] = -2;
    check_sequences(desc);
}

/* As after a resize, in a host that records part `frame % PARTS`. */
static void sequences_follow_each_other_with_no_barrier_of_the_host(void **state) {
    (void)state;
    vks_hog_desc desc = host_detection();
    vks_box_list *expected = host_result(&desc, host.photo.pixels);
    desc.part_count = PARTS;
    desc.base.slot_count = 2;
    const host_plan plan = host_plan_create(host.context, &desc.base, host.photo.pixels);
    const host_commands commands = host_begin();
    for (uint32_t frame = 2; frame < 2 * PARTS; frame++)
        ASSERT_OK(vks_plan_record_part(plan.plan, frame / PARTS, frame % PARTS, commands.buffer,
                                       &test_error));
    host_finish(&commands);
    assert_true(same_box_lists(plan.outputs[0].bytes, &(vks_box_list){.vertex_count = 4}));
    assert_true(same_box_lists(plan.outputs[1].bytes, expected));
    host_plan_destroy(&plan);
    free(expected);
}

/* The passes of a dlib model's parts lie among those of the others. */
static void so_does_that_of_models_of_every_kind(void **state) {
    (void)state;
    vks_model *refined = refined_model(1);
    vks_hog_desc desc = host_detection();
    ASSERT_OK(vks_hog_add_model(&desc, vks_model_faces(), &test_error));
    ASSERT_OK(vks_hog_add_model(&desc, refined, &test_error));
    desc.thresholds[1] = -2;
    desc.thresholds[2] = -100;
    desc.max_proposals = 8;
    desc.max_hits = 256;
    check_sequences(desc);
    vks_model_destroy(refined);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(only_the_first_part_reads_and_only_the_last_writes),
        HOST_TEST(a_broken_sequence_gives_an_empty_list),
        HOST_TEST(so_does_that_of_a_refined_model),
        HOST_TEST(and_that_of_a_dlib_model),
        HOST_TEST(so_does_that_of_models_of_every_kind),
        HOST_TEST(sequences_follow_each_other_with_no_barrier_of_the_host)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
