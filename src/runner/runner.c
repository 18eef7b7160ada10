#include "runner/runner.h"

#include "runner/fast_paths.h"

#include <stdlib.h>

void vks_runner_defaults(vks_runner_desc *desc, size_t size) {
    const vks_runner_desc defaults = {0};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

#define LOAD(name) runner->name = (PFN_vk##name)instance->GetDeviceProcAddr(device, "vk" #name);

static vks_status create_device(vks_runner *runner, uint32_t fast_paths, vks_error *error) {
    const vks_instance *instance = &runner->instance;
    const vks_device_choice *choice = &runner->choice;
    const float priority = 1;
    VkDeviceQueueCreateInfo queues[2];
    for (int i = 0; i < 2; i++)
        queues[i] = (VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                              .queueFamilyIndex = i ? choice->transfer_family
                                                                    : choice->compute_family,
                                              .queueCount = 1,
                                              .pQueuePriorities = &priority};
    vks_fast_features features;
    vks_list_fast_features(fast_paths, &features);
    /* A device that has this extension requires it. */
    const char *const subset = "VK_KHR_portability_subset";
    bool is_subset = false;
    VKS_TRY(vks_find_device_extension(instance, choice->handle, subset, &is_subset, error));
    if (is_subset)
        features.extensions[features.extension_count++] = subset;
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = features.chain,
                                     .queueCreateInfoCount =
                                         choice->transfer_family == choice->compute_family ? 1 : 2,
                                     .pQueueCreateInfos = queues,
                                     .enabledExtensionCount = features.extension_count,
                                     .ppEnabledExtensionNames = features.extensions};
    VkDevice device = NULL;
    VKS_TRY(vks_check_vulkan(NULL, instance->CreateDevice(choice->handle, &info, NULL, &device),
                             "vkCreateDevice", error));
    runner->device = device;
    VKS_RUNNER_DEVICE_FUNCTIONS(LOAD)
    runner->GetDeviceQueue(device, choice->compute_family, 0, &runner->compute_queue);
    runner->GetDeviceQueue(device, choice->transfer_family, 0, &runner->transfer_queue);
    return VKS_OK;
}

static void relay_log(void *user, vks_log_level level, const char *message) {
    const vks_runner *runner = user;
    runner->instance.log(runner->instance.user, level, message);
}

static vks_status start(vks_runner *runner, const vks_runner_desc *desc, vks_error *error) {
    VKS_TRY(vks_instance_create(desc, &runner->instance, error));
    VKS_TRY(vks_choose_device(&runner->instance, desc->device, &runner->choice, error));
    uint32_t fast_paths = 0;
    VKS_TRY(vks_choose_fast_paths(&runner->instance, &runner->choice, desc, &fast_paths, error));
    VKS_TRY(create_device(runner, fast_paths, error));
    VKS_TRY(vks_open_pipeline_cache(runner, error));
    runner->instance.GetPhysicalDeviceMemoryProperties(runner->choice.handle,
                                                       &runner->memory.properties);
    runner->memory.lock = vks_create_lock();
    if (!runner->memory.lock)
        return VKS_NO_HOST_MEMORY(error);
    vks_context_desc context;
    vks_context_defaults(&context, sizeof context);
    context.instance = runner->instance.handle;
    context.physical_device = runner->choice.handle;
    context.device = runner->device;
    context.get_instance_proc_addr = runner->instance.get_proc_addr;
    context.allocate_memory = vks_allocate_memory;
    context.free_memory = vks_free_memory;
    context.log = desc->log ? relay_log : NULL;
    context.user = runner;
    context.pipeline_cache = runner->pipeline_cache;
    context.debug_utils = runner->instance.debug_utils;
    context.portable_floor = desc->portable_floor;
    context.fast_paths = fast_paths;
    return vks_context_create(&context, &runner->context, error);
}

vks_status vks_runner_create(const vks_runner_desc *desc, vks_runner **runner, vks_error *error) {
    VKS_REQUIRE(error, runner);
    *runner = NULL;
    static const vks_desc_type type = VKS_DESC_TYPE(vks_runner_desc, user);
    vks_runner_desc whole = {0};
    if (desc)
        VKS_TRY(vks_read_desc(&type, desc, &whole, error));
    vks_runner *created = calloc(1, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    const vks_status status = start(created, &whole, error);
    if (status == VKS_OK)
        *runner = created;
    else
        vks_runner_destroy(created);
    return status;
}

const vks_device_info *vks_runner_get_device(const vks_runner *runner) {
    return runner ? &runner->choice.info : NULL;
}

vks_context *vks_runner_get_context(const vks_runner *runner) {
    return runner ? runner->context : NULL;
}

void vks_runner_destroy(vks_runner *runner) {
    if (!runner)
        return;
    vks_context_destroy(runner->context);
    if (runner->device) {
        runner->DestroySampler(runner->device, runner->selftest_sampler, NULL);
        runner->DestroyPipelineCache(runner->device, runner->pipeline_cache, NULL);
        runner->DestroyDevice(runner->device, NULL);
    }
    vks_destroy_lock(runner->memory.lock);
    vks_instance_destroy(&runner->instance);
    free(runner);
}
