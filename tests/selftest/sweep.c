/* Leaves out each kernel in turn, and expects a case to notice. It is for a software device alone:
 * it maps all memory, and the kernels that follow a missing one read values that make no sense. */
#include "gpu/pipeline.h"
#include "selftest/families.h"
#include "support/gpu.h"

#include <vksight/selftest.h>

static const char *const shaders[] = {
#include "shader_names.inc"
};

static vks_context *context;
static vks_functions real;
static const char *left_out;
static bool skipping;
static uint32_t fresh_word;

/* Otherwise new memory might still hold the right results of an earlier run. */
static VKAPI_ATTR VkResult VKAPI_CALL allocate_filled(VkDevice device,
                                                      const VkMemoryAllocateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkDeviceMemory *memory) {
    void *words = NULL;
    assert_int_equal(real.AllocateMemory(device, info, allocator, memory), VK_SUCCESS);
    assert_int_equal(real.MapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0, &words), VK_SUCCESS);
    for (size_t i = 0; i < info->allocationSize / 4; i++)
        ((uint32_t *)words)[i] = fresh_word;
    ((PFN_vkUnmapMemory)real.GetDeviceProcAddr(device, "vkUnmapMemory"))(device, *memory);
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point,
                                                VkPipeline handle) {
    const vks_pipeline *pipeline = atomic_load(&context->pipelines);
    while (pipeline->handle != handle)
        pipeline = pipeline->next;
    skipping = left_out && strcmp(pipeline->shader->name, left_out) == 0;
    real.CmdBindPipeline(commands, point, handle);
}

static VKAPI_ATTR void VKAPI_CALL dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y,
                                           uint32_t z) {
    if (!skipping)
        real.CmdDispatch(commands, x, y, z);
}

static bool passes(const vks_case *test) {
    const vks_selftest_desc desc = {.struct_size = sizeof desc, .only = test->name};
    return vks_selftest_run(gpu_runner(), &desc, NULL) == VKS_OK;
}

/* A kernel that writes zeros is missed only where memory starts as something else. */
static bool misses(const vks_case *test, const char *shader) {
    left_out = shader;
    fresh_word = 0;
    bool missed = !passes(test);
    fresh_word = 1;
    missed = missed || !passes(test);
    left_out = NULL;
    return missed;
}

static size_t index_of(const char *shader) {
    size_t index = 0;
    while (strcmp(shaders[index], shader) != 0)
        index++;
    return index;
}

static void every_kernel_counts(void **state) {
    (void)state;
    context = vks_runner_get_context(gpu_runner());
    assert_int_equal(context->properties.deviceType, VK_PHYSICAL_DEVICE_TYPE_CPU);
    real = context->vk;
    context->vk.AllocateMemory = allocate_filled;
    context->vk.CmdBindPipeline = bind_pipeline;
    context->vk.CmdDispatch = dispatch;

    bool used[COUNT_OF(shaders)] = {0}, missed[COUNT_OF(shaders)] = {0};
    for (uint32_t i = 0; vks_find_case(NULL, i); i++) {
        const vks_case *test = vks_find_case(NULL, i);
        assert_false(misses(test, NULL));
        vks_trial trial = {.runner = gpu_runner()};
        ASSERT_OK(test->run(&trial, &test_error));
        vks_job_destroy(trial.job);
        for (uint32_t j = 0; j < trial.kernel_count; j++) {
            const size_t shader = index_of(trial.kernels[j]);
            used[shader] = true;
            missed[shader] = missed[shader] || misses(test, shaders[shader]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        if (used[i] && !missed[i])
            print_error("%s makes no difference to any case\n", shaders[i]);
    assert_memory_equal(missed, used, sizeof used);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(every_kernel_counts)};
    return RUN_GPU_TESTS(tests);
}
