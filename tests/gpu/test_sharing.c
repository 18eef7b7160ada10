/* Plans whose working memory is one buffer of the host's. */
#include "gpu/host.h"

#include <stdlib.h>
#include <vksight/edges.h>

enum { OFFSET = 512 };

static VkDeviceSize memory_of(const vks_plan_desc *desc) {
    vks_plan_info info = {.struct_size = sizeof info};
    ASSERT_OK(vks_plan_query(host.context, desc, &info, &test_error));
    return info.working_memory;
}

/* It uses the input and the output of `twin`. */
static vks_plan *create_sharing(const vks_plan_desc *desc, const host_plan *twin,
                                const VkDescriptorBufferInfo *memory) {
    vks_plan *plan = NULL;
    ASSERT_OK(vks_plan_create_sharing(host.context, desc, memory, &plan, &test_error));
    ASSERT_OK(vks_plan_bind_input(plan, 0, 0, &twin->inputs[0].range, &test_error));
    ASSERT_OK(vks_plan_bind_output(plan, 0, 0, &twin->outputs[0].range, &test_error));
    return plan;
}

static void plans_take_turns_on_one_buffer(void **state) {
    (void)state;
    const vks_hog_desc hog = host_detection();
    vks_canny_desc canny;
    vks_canny_defaults(&canny, sizeof canny);
    canny.input = (vks_image){host.photo.width, host.photo.height, VKS_TYPE_U8, 1, 0};
    const vks_plan_desc *descs[] = {&hog.base, &canny.base};
    const VkDeviceSize size =
        memory_of(descs[0]) > memory_of(descs[1]) ? memory_of(descs[0]) : memory_of(descs[1]);
    const host_buffer buffer = host_buffer_create(OFFSET + size);
    const VkDescriptorBufferInfo memory = {buffer.range.buffer, OFFSET, size};
    host_plan twins[2];
    void *expected[2];
    vks_plan *plans[2];
    for (int i = 0; i < 2; i++) {
        twins[i] = host_plan_create(host.context, descs[i], host.photo.pixels);
        expected[i] = duplicate(host_plan_run(&twins[i], 0), twins[i].outputs[0].range.range);
        memset(twins[i].outputs[0].bytes, 0xCD, twins[i].outputs[0].range.range);
        spy_reset();
        plans[i] = create_sharing(descs[i], &twins[i], &memory);
        assert_true(spy.buffer_bytes < memory_of(descs[i]) / 4);
    }
    const host_commands commands = host_begin();
    for (int turn = 0; turn < 4; turn++)
        ASSERT_OK(vks_plan_record(plans[turn % 2], 0, commands.buffer, &test_error));
    host_finish(&commands);
    for (int i = 0; i < OFFSET; i++)
        assert_int_equal(((uint8_t *)buffer.bytes)[i], 0xCD);
    for (int i = 0; i < 2; i++) {
        assert_memory_equal(twins[i].outputs[0].bytes, expected[i],
                            twins[i].outputs[0].range.range);
        vks_plan_destroy(plans[i]);
        host_plan_destroy(&twins[i]);
        free(expected[i]);
    }
    host_buffer_destroy(&buffer);
}

static void unsuitable_memory_is_refused(void **state) {
    (void)state;
    vks_hog_desc desc = host_detection();
    const VkDeviceSize size = memory_of(&desc.base);
    const host_buffer buffer = host_buffer_create(size);
    const VkDescriptorBufferInfo good = buffer.range, none = {VK_NULL_HANDLE, 0, size},
                                 misaligned = {good.buffer, 128, size},
                                 small = {good.buffer, 0, size - 1},
                                 whole = {good.buffer, 0, VK_WHOLE_SIZE};
    vks_context *context = host.context;
    vks_plan *plan = NULL;
    ASSERT_INVALID(vks_plan_create_sharing, "memory is NULL", context, &desc.base, NULL, &plan);
    ASSERT_INVALID(vks_plan_create_sharing, "buffer is NULL", context, &desc.base, &none, &plan);
    ASSERT_INVALID(vks_plan_create_sharing, "offset is 128", context, &desc.base, &misaligned,
                   &plan);
    ASSERT_INVALID(vks_plan_create_sharing, "at least", context, &desc.base, &small, &plan);
    ASSERT_INVALID(vks_plan_create_sharing, "in bytes", context, &desc.base, &whole, &plan);

    const host_plan twin = host_plan_create(context, &desc.base, NULL);
    plan = create_sharing(&desc.base, &twin, &good);
    ASSERT_OK(vks_plan_bind_input(plan, 0, 0, &good, &test_error));
    const host_commands commands = host_begin();
    ASSERT_INVALID(vks_plan_record, "frame overlaps the working memory", plan, 0, commands.buffer);
    host_finish(&commands);
    vks_plan_destroy(plan);
    host_plan_destroy(&twin);

    desc.part_count = 2;
    ASSERT_INVALID(vks_plan_create_sharing, "part_count is 2", context, &desc.base, &good, &plan);
    host_buffer_destroy(&buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(plans_take_turns_on_one_buffer),
                                       HOST_TEST(unsuitable_memory_is_refused)};
    host_open(false);
    return RUN_HOST_TESTS(tests);
}
