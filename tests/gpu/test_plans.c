/* Binding and recording in a host's command buffers. */
#define _POSIX_C_SOURCE 200809L
#include "gpu/host.h"
#include "gpu/recipe.h"
#include "support/refiner.h"

#include <stdlib.h>
#include <time.h>

static vks_box_list *detect_plainly(const vks_hog_desc *desc, const test_image *image) {
    vks_box_list *boxes = host_result(desc, image->pixels);
    assert_true(boxes->count > 1);
    return boxes;
}

static void slots_keep_their_own_frames_and_thresholds(void **state) {
    (void)state;
    test_image mirrored = image_mirror(&host.photo);
    vks_hog_desc desc = host_detection();
    vks_box_list *expected[3] = {detect_plainly(&desc, &host.photo),
                                 detect_plainly(&desc, &mirrored)};
    desc.thresholds[0] = -3;
    expected[2] = detect_plainly(&desc, &host.photo);
    assert_false(same_box_lists(expected[0], expected[1]));
    assert_false(same_box_lists(expected[0], expected[2]));

    desc = host_detection();
    desc.base.slot_count = VKS_PLAN_MAX_SLOTS;
    const uint32_t slots[] = {0, 7, VKS_PLAN_MAX_SLOTS - 1};
    const host_plan plan = host_plan_create(host.context, &desc.base, host.photo.pixels);
    memcpy(plan.inputs[slots[1]].bytes, mirrored.pixels, image_bytes(&mirrored));
    const host_commands commands = host_begin();
    for (int i = 0; i < 3; i++)
        ASSERT_OK(vks_plan_record(plan.plan, slots[i], commands.buffer, &test_error));
    ASSERT_OK(vks_hog_set_threshold(plan.plan, slots[2], 0, -3, &test_error));
    host_finish(&commands);
    for (int i = 0; i < 3; i++)
        assert_true(same_box_lists(plan.outputs[slots[i]].bytes, expected[i]));

    ASSERT_OK(vks_plan_bind_input(plan.plan, 0, 0, &plan.inputs[slots[1]].range, &test_error));
    assert_true(same_box_lists(host_plan_run(&plan, 0), expected[1]));
    for (int i = 0; i < 3; i++)
        free(expected[i]);
    host_plan_destroy(&plan);
    image_free(&mirrored);
}

static void ports_may_share_a_buffer_but_not_bytes(void **state) {
    (void)state;
    const vks_hog_desc desc = host_detection();
    vks_box_list *expected = detect_plainly(&desc, &host.photo);
    const host_plan plan = host_plan_create(host.context, &desc.base, NULL);
    const VkDeviceSize step = host.properties.limits.minStorageBufferOffsetAlignment;
    const VkDeviceSize output_size = plan.info->outputs[0].size;
    const VkDeviceSize second = 256 + vks_round_up(plan.info->inputs[0].size, step);
    const host_buffer both = host_buffer_create(second + output_size + 4);
    uint8_t *bytes = both.bytes;
    memcpy(bytes + 256, host.photo.pixels, image_bytes(&host.photo));
    /* Only the port's size counts, however long the range is. */
    const VkDescriptorBufferInfo input = {both.range.buffer, 256, both.range.range - 256};
    VkDescriptorBufferInfo output = {both.range.buffer, second - step, output_size};
    ASSERT_OK(vks_plan_bind_input(plan.plan, 0, 0, &input, &test_error));
    ASSERT_OK(vks_plan_bind_output(plan.plan, 0, 0, &output, &test_error));
    const host_commands commands = host_begin();
    ASSERT_REFUSED(vks_plan_record(plan.plan, 0, commands.buffer, &test_error),
                   VKS_INVALID_ARGUMENT, "overlaps that of the frame");
    output.offset = second;
    ASSERT_OK(vks_plan_bind_output(plan.plan, 0, 0, &output, &test_error));
    ASSERT_OK(vks_plan_record(plan.plan, 0, commands.buffer, &test_error));
    host_finish(&commands);
    assert_true(same_box_lists((void *)(bytes + second), expected));
    assert_memory_equal(bytes + 256, host.photo.pixels, image_bytes(&host.photo));
    assert_int_equal(bytes[second + output_size], 0xCD);
    host_buffer_destroy(&both);
    host_plan_destroy(&plan);
    free(expected);
}

static void bad_bindings_are_refused_and_change_nothing(void **state) {
    (void)state;
    const vks_hog_desc desc = host_detection();
    vks_box_list *expected = detect_plainly(&desc, &host.photo);
    const host_plan made = host_plan_create(host.context, &desc.base, host.photo.pixels);
    vks_plan *plan = made.plan;
    const VkDescriptorBufferInfo good = made.inputs[0].range;
    const VkDescriptorBufferInfo none = {VK_NULL_HANDLE, 0, good.range},
                                 misaligned = {good.buffer, 1, good.range},
                                 whole = {good.buffer, 0, VK_WHOLE_SIZE},
                                 too_short = {good.buffer, 0, good.range - 1},
                                 tiny = {good.buffer, 0, 4};
    ASSERT_INVALID(vks_plan_bind_input, "buffer is NULL", plan, 0, 0, NULL);
    ASSERT_INVALID(vks_plan_bind_input, "buffer is NULL", plan, 0, 0, &none);
    ASSERT_INVALID(vks_plan_bind_input, "offset of the frame is 1", plan, 0, 0, &misaligned);
    ASSERT_INVALID(vks_plan_bind_input, "frame is VK_WHOLE_SIZE", plan, 0, 0, &whole);
    ASSERT_INVALID(vks_plan_bind_input, "range of the frame", plan, 0, 0, &too_short);
    ASSERT_INVALID(vks_plan_bind_output, made.info->outputs[0].name, plan, 0, 0, &tiny);
    ASSERT_INVALID(vks_plan_bind_input, "slot is 1", plan, 1, 0, &good);
    ASSERT_INVALID(vks_plan_bind_input, "input is 1", plan, 0, 1, &good);
    ASSERT_INVALID(vks_plan_bind_output, "output is 4", plan, 0, 4, &good);
    ASSERT_INVALID(vks_plan_bind_output, "plan is NULL", NULL, 0, 0, &good);
    ASSERT_INVALID(vks_plan_bind_view, "use vks_plan_bind_input", plan, 0, 0, VK_NULL_HANDLE,
                   VK_IMAGE_LAYOUT_GENERAL);
    assert_true(same_box_lists(host_plan_run(&made, 0), expected));
    host_plan_destroy(&made);
    free(expected);
}

static void bad_recordings_are_refused_and_record_nothing(void **state) {
    (void)state;
    const vks_hog_desc desc = host_detection();
    vks_plan *plan = NULL;
    ASSERT_OK(vks_plan_create(host.context, &desc.base, &plan, &test_error));
    const host_buffer input = host_buffer_create(vks_plan_get_info(plan)->inputs[0].size);
    const host_commands commands = host_begin();
    ASSERT_INVALID(vks_plan_record, "input 0 (the frame) of slot 0", plan, 0, commands.buffer);
    ASSERT_OK(vks_plan_bind_input(plan, 0, 0, &input.range, &test_error));
    ASSERT_INVALID(vks_plan_record, "output 0", plan, 0, commands.buffer);
    ASSERT_INVALID(vks_plan_record, "slot is 1", plan, 1, commands.buffer);
    ASSERT_INVALID(vks_plan_record, "commands is NULL", plan, 0, NULL);
    ASSERT_INVALID(vks_plan_record, "plan is NULL", NULL, 0, commands.buffer);
    ASSERT_INVALID(vks_plan_record_part, "part is 1", plan, 0, 1, commands.buffer);
    ASSERT_INVALID(vks_plan_record_timed, "queries", plan, 0, commands.buffer, VK_NULL_HANDLE, 0);
    assert_int_equal(spy.stages, 0);
    host_finish(&commands);
    host_buffer_destroy(&input);
    vks_plan_destroy(plan);
}

/* Starting from each size, no other may compile anything. */
static void check_resizing(vks_hog_desc desc, bool as_gpu) {
    static const vks_size sizes[] = {{1, 1},     {1920, 1080}, {64, 128},
                                     {641, 479}, {3000, 20},   {3840, 2160}};
    const vks_context_desc settings = host_context_desc();
    for (size_t first = 0; first < 2; first++) {
        vks_context *context = host_context(&settings);
        if (as_gpu)
            context->limits.cpu = context->limits.few_registers = false;
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            const vks_size size = sizes[(first + i) % COUNT_OF(sizes)];
            desc.frame.width = size.width;
            desc.frame.height = size.height;
            vks_plan *plan = NULL;
            spy.pipelines = 0;
            ASSERT_OK(vks_plan_create(context, &desc.base, &plan, &test_error));
            vks_plan_destroy(plan);
            if ((spy.pipelines > 0) != (i == 0))
                FAIL("plan %zu, of %d x %d, compiled %d pipelines", i, size.width, size.height,
                     spy.pipelines);
        }
        vks_context_destroy(context);
    }
}

static void a_resize_compiles_nothing(void **state) {
    (void)state;
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, NULL);
    desc.frame =
        (vks_frame){.format = VKS_FORMAT_IMAGE_VIEW, .view_format = VK_FORMAT_B8G8R8A8_SRGB};
    desc.part_count = 3;
    check_resizing(desc, false);
    /* A GPU has one scoring kernel for few windows, and another for many. */
    vks_model *refined = refined_model(1);
    ASSERT_OK(vks_hog_add_model(&desc, refined, &test_error));
    check_resizing(desc, true);
    vks_model_destroy(refined);
    const vks_frame view = desc.frame;
    vks_hog_detect_defaults(&desc, sizeof desc, vks_model_faces());
    desc.frame = view;
    check_resizing(desc, true);
    vks_hog_opencv_defaults(&desc, sizeof desc, NULL);
    desc.frame.format = VKS_FORMAT_RGB8;
    check_resizing(desc, false);
}

static void a_frame_with_no_window_writes_an_empty_list(void **state) {
    (void)state;
    vks_hog_desc desc = host_detection();
    desc.frame = (vks_frame){.width = 9, .height = 9, .format = VKS_FORMAT_GREY8};
    desc.part_count = 3;
    const host_plan plan = host_plan_create(host.context, &desc.base, host.photo.pixels);
    const host_commands commands = host_begin();
    for (uint32_t part = 0; part < desc.part_count; part++)
        ASSERT_OK(vks_plan_record_part(plan.plan, 0, part, commands.buffer, &test_error));
    host_finish(&commands);
    assert_true(same_box_lists(plan.outputs[0].bytes, &(vks_box_list){.vertex_count = 4}));
    host_plan_destroy(&plan);
}

static void check_recording(uint32_t family, bool secondary) {
    const vks_hog_desc desc = host_detection();
    vks_box_list *expected = detect_plainly(&desc, &host.photo);
    const host_plan plan = host_plan_create(host.context, &desc.base, host.photo.pixels);
    const host_commands outer = host_begin_on(family, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    const host_commands inner = host_begin_on(family, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    ASSERT_OK(vks_plan_record(plan.plan, 0, secondary ? inner.buffer : outer.buffer, &test_error));
    ASSERT_VK(vk.EndCommandBuffer(inner.buffer));
    vk.CmdExecuteCommands(outer.buffer, 1, &inner.buffer);
    host_finish(&outer);
    assert_true(same_box_lists(plan.outputs[0].bytes, expected));
    host_commands_destroy(&inner);
    host_plan_destroy(&plan);
    free(expected);
}

static void a_secondary_command_buffer_works(void **state) {
    (void)state;
    check_recording(host.family, true);
}

static void a_compute_only_queue_works(void **state) {
    (void)state;
    if (host.compute_only_family == NO_FAMILY) {
        print_message("NOT TESTED: this device has no compute-only queue family\n");
        skip();
    }
    check_recording(host.compute_only_family, false);
    check_recording(host.compute_only_family, true);
}

static void recording_uses_only_what_a_compute_queue_has(void **state) {
    (void)state;
    static const char legal[] =
        " vkCmdBeginDebugUtilsLabelEXT vkCmdEndDebugUtilsLabelEXT vkCmdBindDescriptorSets "
        "vkCmdBindPipeline vkCmdCopyBuffer vkCmdDispatch vkCmdDispatchIndirect vkCmdFillBuffer "
        "vkCmdPipelineBarrier vkCmdPushConstants vkCmdUpdateBuffer vkCmdWriteTimestamp ";
    const vks_context_desc settings = host_context_desc();
    vks_context_destroy(host_context(&settings));
    assert_non_null(strstr(spy.commands, "vkCmdDispatch\n"));
    for (char *name = strtok(spy.commands, "\n"); name; name = strtok(NULL, "\n"))
        if (!strstr(legal, name))
            FAIL("the core loads %s", name);
    const vks_hog_desc desc = host_detection();
    free(detect_plainly(&desc, &host.photo));
    assert_int_equal(spy.stages & ~(VkPipelineStageFlags)VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                     VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
}

extern const vks_shader vks_shader_test_read_boxes;

typedef struct reader_desc {
    vks_plan_desc base;
    VkDeviceSize size;
} reader_desc;

static vks_status describe_reader(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error) {
    (void)error;
    const VkDeviceSize size = ((const reader_desc *)desc)->size;
    const vks_pass pass = {
        .shader = &vks_shader_test_read_boxes,
        .bindings = {vks_recipe_input(recipe, "boxes", VKS_CONTENT_BOXES, size),
                     vks_recipe_output(recipe, "fields", VKS_CONTENT_BYTES, size, true)},
        .groups = 1};
    vks_recipe_pass(recipe, &pass);
    return VKS_OK;
}

static void assert_fields(const uint32_t *fields, const vks_box_list *list) {
    const uint32_t header[] = {0, 0, list->truncated, list->hit_count, 0, 0, list->count, 36};
    assert_memory_equal(fields, header, sizeof header);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_box box = vks_boxes(list)[i];
        const uint32_t expected[] = {
            box.members,          box.level,           box.model,       vks_float_bits(box.score),
            (uint32_t)box.height, (uint32_t)box.width, (uint32_t)box.y, (uint32_t)box.x};
        assert_memory_equal(fields + 8 * (i + 1), expected, sizeof expected);
    }
}

/* The two plans follow each other with no barrier of the host's. */
static void shaders_and_indirect_draws_read_the_box_list(void **state) {
    (void)state;
    vks_hog_desc desc = host_detection();
    desc.vertex_count = 36;
    desc.max_hits = 40;
    const host_plan detector = host_plan_create(host.context, &desc.base, host.photo.pixels);
    static const vks_operator op = {"box reader", VKS_DESC_TYPE(reader_desc, base),
                                    describe_reader};
    const reader_desc second = {{sizeof second, &op, 1}, detector.info->outputs[0].size};
    const host_plan reader = host_plan_create(host.context, &second.base, NULL);
    ASSERT_OK(vks_plan_bind_input(reader.plan, 0, 0, &detector.outputs[0].range, &test_error));
    const host_commands commands = host_begin();
    ASSERT_OK(vks_plan_record(detector.plan, 0, commands.buffer, &test_error));
    ASSERT_OK(vks_plan_record(reader.plan, 0, commands.buffer, &test_error));
    host_finish(&commands);
    const vks_box_list *list = detector.outputs[0].bytes;
    assert_true(list->count > 1 && list->truncated && list->hit_count > desc.max_hits);
    assert_memory_equal(list,
                        &((VkDrawIndirectCommand){.vertexCount = 36, .instanceCount = list->count}),
                        sizeof(VkDrawIndirectCommand));
    assert_fields(reader.outputs[0].bytes, list);
    host_plan_destroy(&reader);
    host_plan_destroy(&detector);
}

static void recording_and_replaying_allocate_nothing(void **state) {
    (void)state;
    test_image part = image_crop(&host.photo, (vks_rect){60, 40, 48, 104});
    vks_hog_desc desc = host_detection();
    desc.frame = image_frame(&part);
    desc.thresholds[0] = -100;
    vks_box_list *expected = host_result(&desc, part.pixels);
    assert_true(expected->count > 0);
    const host_plan plan = host_plan_create(host.context, &desc.base, part.pixels);
    const host_commands commands = host_begin();
    spy_reset();
    spy.watch_heap = true;
    ASSERT_OK(vks_plan_bind_input(plan.plan, 0, 0, &plan.inputs[0].range, &test_error));
    ASSERT_OK(vks_plan_record(plan.plan, 0, commands.buffer, &test_error));
    host_end(&commands);
    for (int replay = 0; replay < 1000; replay++) {
        memset(plan.outputs[0].bytes, 0xCD, plan.info->outputs[0].size);
        ASSERT_OK(vks_hog_set_threshold(plan.plan, 0, 0, -100, &test_error));
        host_submit_and_wait(&commands);
        assert_true(same_box_lists(plan.outputs[0].bytes, expected));
    }
    assert_int_equal(spy.created, 0);
    host_commands_destroy(&commands);
    host_plan_destroy(&plan);
    free(expected);
    image_free(&part);
}

static double microseconds(void) {
    struct timespec now;
    assert_int_equal(clock_gettime(CLOCK_MONOTONIC, &now), 0);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A measurement, without the spy. The command pool is reset each time, as in a frame loop. */
static void print_the_cost_of_recording(void **state) {
    (void)state;
    vks_context_desc settings = host_context_desc();
    settings.get_instance_proc_addr = vk.GetInstanceProcAddr;
    vks_context *context = host_context(&settings);
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, NULL);
    desc.frame = (vks_frame){.width = 1920, .height = 1080, .format = VKS_FORMAT_RGBA8};
    const host_plan plan = host_plan_create(context, &desc.base, NULL);
    const host_commands commands = host_begin();
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    double times[201];
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        ASSERT_VK(vk.ResetCommandPool(host.device, commands.pool, 0));
        ASSERT_VK(vk.BeginCommandBuffer(commands.buffer, &begin));
        const double start = microseconds();
        const vks_status status = vks_plan_record(plan.plan, 0, commands.buffer, &test_error);
        times[i] = microseconds() - start;
        ASSERT_OK(status);
    }
    qsort(times, COUNT_OF(times), sizeof *times, compare_times);
    print_message("Recording 1080p detection, %u passes, %s the validation layer: median %.1f us, "
                  "95th percentile %.1f us\n",
                  plan.info->pass_count, gpu_runner_desc().validate ? "with" : "without",
                  times[100], times[190]);
    host_commands_destroy(&commands);
    host_plan_destroy(&plan);
    vks_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(slots_keep_their_own_frames_and_thresholds),
                                       HOST_TEST(ports_may_share_a_buffer_but_not_bytes),
                                       HOST_TEST(bad_bindings_are_refused_and_change_nothing),
                                       HOST_TEST(bad_recordings_are_refused_and_record_nothing),
                                       HOST_TEST(a_resize_compiles_nothing),
                                       HOST_TEST(a_frame_with_no_window_writes_an_empty_list),
                                       HOST_TEST(a_secondary_command_buffer_works),
                                       HOST_TEST(a_compute_only_queue_works),
                                       HOST_TEST(recording_uses_only_what_a_compute_queue_has),
                                       HOST_TEST(shaders_and_indirect_draws_read_the_box_list),
                                       HOST_TEST(recording_and_replaying_allocate_nothing),
                                       HOST_TEST(print_the_cost_of_recording)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
