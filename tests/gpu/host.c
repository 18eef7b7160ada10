#define _GNU_SOURCE
#include "gpu/host.h"
#include "support/assisted.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

test_host host;

static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                             VkDebugUtilsMessageTypeFlagsEXT type,
                                             const VkDebugUtilsMessengerCallbackDataEXT *data,
                                             void *user) {
    (void)severity;
    (void)type;
    char message[2048];
    (void)snprintf(message, sizeof message, "validation: %s", data->pMessage);
    gpu_runner_desc().log(user, VKS_LOG_WARNING, message);
    return VK_FALSE;
}

#define EXTENSION(name) ((PFN_##name)vk.GetInstanceProcAddr(host.instance, #name))

static void create_instance(uint32_t version, bool validate) {
    const char *const layer = "VK_LAYER_KHRONOS_validation";
    const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                      VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &(VkValidationFeatureEnableEXT){
            VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &features : NULL,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = version},
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = validate ? 2 : 1,
        .ppEnabledExtensionNames = extensions};
    ASSERT_VK(assisted_create_instance(vk.CreateInstance, &info, NULL, &host.instance));
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = report};
    ASSERT_VK(EXTENSION(vkCreateDebugUtilsMessengerEXT)(host.instance, &messenger, NULL,
                                                        &host.messenger));
}

static void choose_device(const char *wanted) {
    VkPhysicalDevice devices[16];
    uint32_t count = COUNT_OF(devices);
    assert_true(vk.EnumeratePhysicalDevices(host.instance, &count, devices) >= 0);
    char *end;
    const unsigned long index = strtoul(wanted, &end, 10);
    const bool by_index = *wanted && !*end && index < 100;
    for (uint32_t i = 0; i < count; i++) {
        host.physical_device = devices[i];
        vk.GetPhysicalDeviceProperties(devices[i], &host.properties);
        if (by_index ? i == index : strcasestr(host.properties.deviceName, wanted) != NULL)
            return;
    }
    FAIL("no device matches \"%s\"; set VKSIGHT_TEST_DEVICE", wanted);
}

static void choose_families(void) {
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vk.GetPhysicalDeviceQueueFamilyProperties(host.physical_device, &count, families);
    host.family = host.compute_only_family = NO_FAMILY;
    while (count-- > 0) {
        if (!(families[count].queueFlags & VK_QUEUE_COMPUTE_BIT))
            continue;
        host.family = count;
        if (!(families[count].queueFlags & VK_QUEUE_GRAPHICS_BIT))
            host.compute_only_family = count;
    }
}

static void create_device(uint32_t version) {
    VkPhysicalDeviceDynamicRenderingFeatures rendering = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES,
        .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceSamplerYcbcrConversionFeatures ycbcr = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SAMPLER_YCBCR_CONVERSION_FEATURES};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &ycbcr};
    if (version == VK_API_VERSION_1_1)
        vk.GetPhysicalDeviceFeatures2(host.physical_device, &features);
    host.ycbcr = ycbcr.samplerYcbcrConversion;
    const float priority = 1;
    VkDeviceQueueCreateInfo queues[2] = {{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueFamilyIndex = host.family,
                                          .queueCount = 1,
                                          .pQueuePriorities = &priority}};
    queues[1] = queues[0];
    queues[1].queueFamilyIndex = host.compute_only_family;
    const bool two =
        host.compute_only_family != NO_FAMILY && host.compute_only_family != host.family;
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = host.ycbcr                      ? &ycbcr
                                              : version == VK_API_VERSION_1_3 ? (void *)&rendering
                                                                              : NULL,
                                     .queueCreateInfoCount = two ? 2 : 1,
                                     .pQueueCreateInfos = queues};
    ASSERT_VK(vk.CreateDevice(host.physical_device, &info, NULL, &host.device));
}

static void open_version(uint32_t version) {
    const vks_runner_desc settings = gpu_runner_desc();
    vulkan_load();
    create_instance(version, settings.validate);
    choose_device(settings.device);
    choose_families();
    create_device(version);
    print_message("Device: %s, %s\n", host.properties.deviceName,
                  settings.validate ? "validated" : "NOT VALIDATED (VKSIGHT_TEST_VALIDATE=0)");
    const vks_context_desc desc = host_context_desc();
    host.context = host_context(&desc);
    host.photo = image_load(GREY_PHOTO);
}

void host_open(bool want_ycbcr) {
    open_version(want_ycbcr ? VK_API_VERSION_1_1 : VK_API_VERSION_1_0);
}

void host_open_for_drawing(void) {
    open_version(VK_API_VERSION_1_3);
}

void host_close(void) {
    spy_reset();
    image_free(&host.photo);
    vks_context_destroy(host.context);
    vk.DestroyDevice(host.device, NULL);
    EXTENSION(vkDestroyDebugUtilsMessengerEXT)(host.instance, host.messenger, NULL);
    vk.DestroyInstance(host.instance, NULL);
}

int host_test_setup(void **state) {
    (void)state;
    spy_reset();
    return 0;
}

int host_run_tests(const char *name, const struct CMUnitTest *tests, size_t count) {
    /* The instance that the runner keeps for good must not count as one test's leak. */
    uint32_t devices = 0;
    (void)vks_list_devices(NULL, 0, &devices, NULL);
    cmocka_set_test_filter(getenv("VKSIGHT_TEST_FILTER"));
    const int failures = _cmocka_run_group_tests(name, tests, count, NULL, NULL);
    if (host.device)
        host_close();
    return failures || gpu_test_teardown(NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}

vks_context_desc host_context_desc(void) {
    vks_context_desc desc;
    vks_context_defaults(&desc, sizeof desc);
    desc.instance = host.instance;
    desc.physical_device = host.physical_device;
    desc.device = host.device;
    desc.get_instance_proc_addr = spy_get_proc_addr;
    desc.portable_floor = gpu_runner_desc().portable_floor;
    return desc;
}

vks_context *host_context(const vks_context_desc *desc) {
    vks_context *context = NULL;
    ASSERT_OK(vks_context_create(desc, &context, &test_error));
    return context;
}

host_buffer host_buffer_create(VkDeviceSize size) {
    host_buffer buffer = {.range.range = size};
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    ASSERT_VK(vk.CreateBuffer(host.device, &info, NULL, &buffer.range.buffer));
    VkMemoryRequirements needs;
    vk.GetBufferMemoryRequirements(host.device, buffer.range.buffer, &needs);
    const VkMemoryAllocateInfo memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex =
            vulkan_memory_type(host.physical_device, needs.memoryTypeBits, VISIBLE | COHERENT)};
    ASSERT_VK(vk.AllocateMemory(host.device, &memory, NULL, &buffer.memory));
    ASSERT_VK(vk.BindBufferMemory(host.device, buffer.range.buffer, buffer.memory, 0));
    ASSERT_VK(vk.MapMemory(host.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes));
    memset(buffer.bytes, 0xCD, size);
    return buffer;
}

void host_buffer_destroy(const host_buffer *buffer) {
    vk.DestroyBuffer(host.device, buffer->range.buffer, NULL);
    vk.FreeMemory(host.device, buffer->memory, NULL);
}

host_commands host_begin_on(uint32_t family, VkCommandBufferLevel level) {
    host_commands commands = {.family = family};
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family};
    ASSERT_VK(vk.CreateCommandPool(host.device, &pool, NULL, &commands.pool));
    const VkCommandBufferAllocateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = commands.pool,
                                              .level = level,
                                              .commandBufferCount = 1};
    ASSERT_VK(vk.AllocateCommandBuffers(host.device, &info, &commands.buffer));
    const VkCommandBufferBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .pInheritanceInfo = &(VkCommandBufferInheritanceInfo){
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO}};
    ASSERT_VK(vk.BeginCommandBuffer(commands.buffer, &begin));
    return commands;
}

host_commands host_begin(void) {
    return host_begin_on(host.family, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

void host_end(const host_commands *commands) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vk.CmdPipelineBarrier(commands->buffer, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                          VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
    ASSERT_VK(vk.EndCommandBuffer(commands->buffer));
}

void host_submit_and_wait(const host_commands *commands) {
    static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands->buffer};
    VkQueue queue;
    pthread_mutex_lock(&queue_lock);
    vk.GetDeviceQueue(host.device, commands->family, 0, &queue);
    const VkResult submitted = vk.QueueSubmit(queue, 1, &info, VK_NULL_HANDLE);
    const VkResult finished = vk.QueueWaitIdle(queue);
    pthread_mutex_unlock(&queue_lock);
    ASSERT_VK(submitted);
    ASSERT_VK(finished);
}

void host_commands_destroy(const host_commands *commands) {
    vk.DestroyCommandPool(host.device, commands->pool, NULL);
}

void host_finish(const host_commands *commands) {
    host_end(commands);
    host_submit_and_wait(commands);
    host_commands_destroy(commands);
}

/* As ASSERT_OK, with a `vks_error error` of the caller's, since threads share test_error. */
#define EXPECT_OK(call)                                                                            \
    do {                                                                                           \
        if ((call) != VKS_OK)                                                                      \
            FAIL("%s", error.message);                                                             \
    } while (0)

host_plan host_plan_create(vks_context *context, const vks_plan_desc *desc, const void *pixels) {
    vks_error error;
    host_plan made = {0};
    EXPECT_OK(vks_plan_create(context, desc, &made.plan, &error));
    made.info = vks_plan_get_info(made.plan);
    for (uint32_t slot = 0; slot < made.info->slot_count; slot++) {
        if (made.info->outputs[0].size) {
            made.outputs[slot] = host_buffer_create(made.info->outputs[0].size);
            EXPECT_OK(vks_plan_bind_output(made.plan, slot, 0, &made.outputs[slot].range, &error));
        }
        if (made.info->inputs[0].size == 0)
            continue;
        made.inputs[slot] = host_buffer_create(made.info->inputs[0].size);
        if (pixels)
            memcpy(made.inputs[slot].bytes, pixels, made.info->inputs[0].data_size);
        EXPECT_OK(vks_plan_bind_input(made.plan, slot, 0, &made.inputs[slot].range, &error));
    }
    return made;
}

const void *host_plan_run(const host_plan *plan, uint32_t slot) {
    vks_error error;
    const host_commands commands = host_begin();
    EXPECT_OK(vks_plan_record(plan->plan, slot, commands.buffer, &error));
    host_finish(&commands);
    return plan->outputs[slot].bytes;
}

void host_plan_destroy(const host_plan *plan) {
    for (uint32_t slot = 0; slot < plan->info->slot_count; slot++) {
        host_buffer_destroy(&plan->inputs[slot]);
        host_buffer_destroy(&plan->outputs[slot]);
    }
    vks_plan_destroy(plan->plan);
}

void *host_result(const vks_hog_desc *desc, const void *pixels) {
    const host_plan plan = host_plan_create(host.context, &desc->base, pixels);
    void *result = duplicate(host_plan_run(&plan, 0), plan.info->outputs[0].size);
    host_plan_destroy(&plan);
    return result;
}

vks_hog_desc host_detection(void) {
    vks_hog_desc desc;
    vks_hog_detect_defaults(&desc, sizeof desc, NULL);
    desc.frame = image_frame(&host.photo);
    desc.scale = 1.3;
    desc.thresholds[0] = -2;
    return desc;
}

vks_hog_desc host_gradients(vks_frame frame) {
    vks_hog_desc desc;
    vks_hog_gradients_defaults(&desc, sizeof desc, NULL);
    desc.frame = frame;
    return desc;
}

bool same_box_lists(const vks_box_list *actual, const vks_box_list *expected) {
    return memcmp(actual, expected, sizeof *expected + expected->count * sizeof(vks_box)) == 0;
}
