/* A program with a Vulkan device of its own, from the loader or from its own volk. It runs the core
 * on that device while a runner is alive, and again after it. Silent unless something is wrong. */
#ifdef HOST_USES_VOLK
#define VOLK_IMPLEMENTATION
#include <volk.h>
#endif

#include <vksight/vksight.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The picture comes first in the one buffer, and its size suits any device's offset alignment. */
enum { SIDE = 16, PICTURE_BYTES = SIDE * SIDE, BUFFER_BYTES = 65536 };

#define REQUIRE(condition) require(condition, #condition)
#define SUCCEEDS(call) require((call) == 0, #call)

typedef struct host_device {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *mapped;
} host_device;

static vks_error error;

static void require(bool holds, const char *what) {
    if (holds)
        return;
    (void)fprintf(stderr, "failed: %s %s\n", what, error.message);
    exit(EXIT_FAILURE);
}

/* Column x has the value x * x, which HOG's square-root gamma turns into a slope of 1. */
static void draw_ramp(uint8_t *pixels) {
    for (int i = 0; i < PICTURE_BYTES; i++)
        pixels[i] = (uint8_t)((i % SIDE) * (i % SIDE));
}

/* The central difference is 2, except at the mirrored edges. */
static void check_gradients(const vks_hog_gradient *gradients) {
    for (int i = 0; i < PICTURE_BYTES; i++) {
        const float expected = i % SIDE == 0 || i % SIDE == SIDE - 1 ? 0 : 2;
        REQUIRE(fabsf(gradients[i].votes[0] + gradients[i].votes[1] - expected) < 1e-4f);
    }
}

static vks_hog_desc describe_gradients(void) {
    vks_hog_desc hog;
    vks_hog_gradients_defaults(&hog, sizeof hog, NULL);
    hog.frame = (vks_frame){.width = SIDE, .height = SIDE, .format = VKS_FORMAT_GREY8};
    return hog;
}

static void create_buffer(host_device *host) {
    const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = BUFFER_BYTES,
                                       .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    SUCCEEDS(vkCreateBuffer(host->device, &buffer, NULL, &host->buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(host->device, host->buffer, &needs);
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(host->physical, &types);
    VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> memory.memoryTypeIndex & 1) ||
           !(types.memoryTypes[memory.memoryTypeIndex].propertyFlags &
             VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        memory.memoryTypeIndex++;
    SUCCEEDS(vkAllocateMemory(host->device, &memory, NULL, &host->memory));
    SUCCEEDS(vkBindBufferMemory(host->device, host->buffer, host->memory, 0));
    SUCCEEDS(vkMapMemory(host->device, host->memory, 0, VK_WHOLE_SIZE, 0, &host->mapped));
}

static host_device create_host(void) {
    host_device host = {0};
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
#ifdef HOST_USES_VOLK
    SUCCEEDS(volkInitialize());
#endif
    SUCCEEDS(vkCreateInstance(&instance, NULL, &host.instance));
#ifdef HOST_USES_VOLK
    volkLoadInstance(host.instance);
#endif
    uint32_t count = 1;
    REQUIRE(vkEnumeratePhysicalDevices(host.instance, &count, &host.physical) >= 0 && count == 1);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue};
    SUCCEEDS(vkCreateDevice(host.physical, &device, NULL, &host.device));
    vkGetDeviceQueue(host.device, 0, 0, &host.queue);
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    SUCCEEDS(vkCreateCommandPool(host.device, &pool, NULL, &host.pool));
    create_buffer(&host);
    return host;
}

static void destroy_host(const host_device *host) {
    vkDestroyCommandPool(host->device, host->pool, NULL);
    vkDestroyBuffer(host->device, host->buffer, NULL);
    vkFreeMemory(host->device, host->memory, NULL);
    vkDestroyDevice(host->device, NULL);
    vkDestroyInstance(host->instance, NULL);
}

static void submit(const host_device *host, const vks_plan *plan) {
    const VkCommandBufferAllocateInfo allocate = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = host->pool,
        .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer commands;
    SUCCEEDS(vkAllocateCommandBuffers(host->device, &allocate, &commands));
    SUCCEEDS(vkBeginCommandBuffer(commands, &begin));
    SUCCEEDS(vks_plan_record(plan, 0, commands, &error));
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &to_host, 0, NULL, 0, NULL);
    SUCCEEDS(vkEndCommandBuffer(commands));
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    SUCCEEDS(vkQueueSubmit(host->queue, 1, &info, VK_NULL_HANDLE));
    SUCCEEDS(vkQueueWaitIdle(host->queue));
}

static void use_core(const host_device *host) {
    vks_context_desc desc;
    vks_context_defaults(&desc, sizeof desc);
    desc.instance = host->instance;
    desc.physical_device = host->physical;
    desc.device = host->device;
    desc.get_instance_proc_addr = vkGetInstanceProcAddr;
    vks_context *context = NULL;
    SUCCEEDS(vks_context_create(&desc, &context, &error));
    const vks_hog_desc hog = describe_gradients();
    vks_plan *plan = NULL;
    SUCCEEDS(vks_plan_create(context, &hog.base, &plan, &error));
    const VkDescriptorBufferInfo input = {host->buffer, 0, PICTURE_BYTES};
    const VkDescriptorBufferInfo output = {host->buffer, PICTURE_BYTES,
                                           BUFFER_BYTES - PICTURE_BYTES};
    SUCCEEDS(vks_plan_bind_input(plan, 0, 0, &input, &error));
    SUCCEEDS(vks_plan_bind_output(plan, 0, 0, &output, &error));

    memset(host->mapped, 0, BUFFER_BYTES);
    draw_ramp(host->mapped);
    submit(host, plan);
    check_gradients((const void *)((const uint8_t *)host->mapped + PICTURE_BYTES));
    vks_plan_destroy(plan);
    vks_context_destroy(context);
}

#ifdef HOST_USES_RUNNER
static void use_runner_beside(const host_device *host) {
    vks_runner *runner = NULL;
    SUCCEEDS(vks_runner_create(NULL, &runner, &error));
#ifdef HOST_USES_VOLK
    REQUIRE(volkGetLoadedInstance() == host->instance && !volkGetLoadedDevice());
#endif
    use_core(host);

    const vks_hog_desc hog = describe_gradients();
    vks_job *job = NULL;
    uint8_t pixels[PICTURE_BYTES];
    const void *gradients = NULL;
    draw_ramp(pixels);
    SUCCEEDS(vks_job_create(runner, &hog.base, &job, &error));
    SUCCEEDS(vks_job_run(job, pixels, &gradients, &error));
    check_gradients(gradients);
    vks_job_destroy(job);
    vks_runner_destroy(runner);
}
#endif

int main(void) {
    const host_device host = create_host();
#ifdef HOST_USES_RUNNER
    use_runner_beside(&host);
#endif
    use_core(&host);
    destroy_host(&host);
    return EXIT_SUCCESS;
}
