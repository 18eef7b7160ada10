/* A Vulkan device of the program's own, with one mapped buffer and one image. */
#ifndef TESTS_COMPAT_HOST_H
#define TESTS_COMPAT_HOST_H

#include "program.h"

enum { HOST_BUFFER_SIZE = 1 << 20, HOST_QUERIES = 64 };

typedef struct host_device {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    VkCommandPool pool;
    VkQueryPool queries;
    VkPipelineCache cache;
    VkDeviceMemory memory; /* The buffer's, and then the image's. */
    uint8_t *mapped;
    VkBuffer buffer;
    VkImage image; /* WIDTH x HEIGHT in VK_FORMAT_R8_UNORM. */
    VkImageView view;
} host_device;

host_device host_create(void);
void host_destroy(const host_device *host);

/* The commands start by resetting the queries and copying the start of the buffer to the image,
 * which they leave in VK_IMAGE_LAYOUT_GENERAL. */
VkCommandBuffer host_begin(const host_device *host);

/* Waits for the commands too. */
void host_submit(const host_device *host, VkCommandBuffer commands);

#endif
