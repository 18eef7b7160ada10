/* lavapipe has one queue family and one memory type, which is coherent. */
#include "host.h"

#define SUCCEEDS(call) REQUIRE((call) == VK_SUCCESS)

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static VkPhysicalDevice find_device(VkInstance instance) {
    VkPhysicalDevice devices[16];
    uint32_t count = COUNT_OF(devices);
    SUCCEEDS(vkEnumeratePhysicalDevices(instance, &count, devices));
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (strstr(properties.deviceName, DEVICE_NAME))
            return devices[i];
    }
    stop(__FILE__, __LINE__, "there is no " DEVICE_NAME);
}

static void create_device(host_device *host) {
    const char *const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .enabledExtensionCount = 1,
                                           .ppEnabledExtensionNames = &extension};
    SUCCEEDS(vkCreateInstance(&instance, NULL, &host->instance));
    host->physical = find_device(host->instance);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue};
    SUCCEEDS(vkCreateDevice(host->physical, &device, NULL, &host->device));
}

static void create_pools(host_device *host) {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    SUCCEEDS(vkCreateCommandPool(host->device, &pool, NULL, &host->pool));
    const VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount = HOST_QUERIES};
    SUCCEEDS(vkCreateQueryPool(host->device, &queries, NULL, &host->queries));
    const VkPipelineCacheCreateInfo cache = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    SUCCEEDS(vkCreatePipelineCache(host->device, &cache, NULL, &host->cache));
}

static void create_buffer(host_device *host) {
    const VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                         .allocationSize = 2 * HOST_BUFFER_SIZE};
    SUCCEEDS(vkAllocateMemory(host->device, &memory, NULL, &host->memory));
    SUCCEEDS(vkMapMemory(host->device, host->memory, 0, VK_WHOLE_SIZE, 0, (void **)&host->mapped));
    const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = HOST_BUFFER_SIZE,
                                       .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                                VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    SUCCEEDS(vkCreateBuffer(host->device, &buffer, NULL, &host->buffer));
    SUCCEEDS(vkBindBufferMemory(host->device, host->buffer, host->memory, 0));
}

static void create_image(host_device *host) {
    const VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = VK_FORMAT_R8_UNORM,
                                     .extent = {WIDTH, HEIGHT, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = VK_IMAGE_USAGE_SAMPLED_BIT |
                                              VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    SUCCEEDS(vkCreateImage(host->device, &image, NULL, &host->image));
    SUCCEEDS(vkBindImageMemory(host->device, host->image, host->memory, HOST_BUFFER_SIZE));
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = host->image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = image.format,
                                        .subresourceRange = whole_image};
    SUCCEEDS(vkCreateImageView(host->device, &view, NULL, &host->view));
}

host_device host_create(void) {
    host_device host = {0};
    create_device(&host);
    create_pools(&host);
    create_buffer(&host);
    create_image(&host);
    return host;
}

void host_destroy(const host_device *host) {
    vkDestroyImageView(host->device, host->view, NULL);
    vkDestroyImage(host->device, host->image, NULL);
    vkDestroyBuffer(host->device, host->buffer, NULL);
    vkFreeMemory(host->device, host->memory, NULL);
    vkDestroyPipelineCache(host->device, host->cache, NULL);
    vkDestroyQueryPool(host->device, host->queries, NULL);
    vkDestroyCommandPool(host->device, host->pool, NULL);
    vkDestroyDevice(host->device, NULL);
    vkDestroyInstance(host->instance, NULL);
}

/* Orders all earlier work before all later work, the host's included. */
static void record_barrier(VkCommandBuffer commands, const VkImageMemoryBarrier *image) {
    const VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &memory, 0, NULL, image ? 1 : 0, image);
}

static void record_upload(const host_device *host, VkCommandBuffer commands) {
    const VkImageMemoryBarrier to_general = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                             .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                             .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .image = host->image,
                                             .subresourceRange = whole_image};
    const VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .imageExtent = {WIDTH, HEIGHT, 1}};
    record_barrier(commands, &to_general);
    vkCmdCopyBufferToImage(commands, host->buffer, host->image, VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
    record_barrier(commands, NULL);
}

VkCommandBuffer host_begin(const host_device *host) {
    const VkCommandBufferAllocateInfo allocate = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = host->pool,
        .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    SUCCEEDS(vkAllocateCommandBuffers(host->device, &allocate, &commands));
    SUCCEEDS(vkBeginCommandBuffer(commands, &begin));
    vkCmdResetQueryPool(commands, host->queries, 0, HOST_QUERIES);
    record_upload(host, commands);
    return commands;
}

void host_submit(const host_device *host, VkCommandBuffer commands) {
    record_barrier(commands, NULL);
    SUCCEEDS(vkEndCommandBuffer(commands));
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &commands};
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(host->device, 0, 0, &queue);
    SUCCEEDS(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    SUCCEEDS(vkQueueWaitIdle(queue));
}
