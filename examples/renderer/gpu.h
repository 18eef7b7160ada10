/* The Vulkan objects that any renderer has. Every failure here ends the program with a message. */
#ifndef RENDERER_GPU_H
#define RENDERER_GPU_H

#include <stdatomic.h>
#include <stdbool.h>
#include <vulkan/vulkan_core.h>

enum { FRAMES_IN_FLIGHT = 2 };

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define CHECK(call) check_result(call, #call)

typedef struct gpu_device {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    atomic_uint validation_messages;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkDevice device;
    uint64_t fast_paths; /* Those of vksight that the device was created with. */
    VkQueue queue;
    uint32_t family, timestamp_bits;
} gpu_device;

typedef struct gpu_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
} gpu_buffer;

/* An image to render into. */
typedef struct gpu_target {
    VkImage image;
    VkDeviceMemory memory; /* Null for an image of the swapchain. */
    VkImageView view;
    VkFramebuffer framebuffer;
} gpu_target;

_Noreturn void fail(const char *message);
void check_result(VkResult result, const char *call);

void gpu_create_instance(gpu_device *gpu, const char *const *extensions, uint32_t count,
                         bool validate);

/* With a null surface, the device need not be able to present. */
void gpu_create_device(gpu_device *gpu, VkSurfaceKHR surface);

/* Returns the program's exit status: a failure if the validation layer said anything. */
int gpu_destroy(gpu_device *gpu);

gpu_buffer gpu_create_buffer(const gpu_device *gpu, VkDeviceSize size, VkBufferUsageFlags usage,
                             VkMemoryPropertyFlags properties);
void gpu_destroy_buffer(const gpu_device *gpu, gpu_buffer buffer);

gpu_target gpu_create_target(const gpu_device *gpu, VkRenderPass pass, VkFormat format,
                             VkExtent2D size, VkImageUsageFlags usage);
gpu_target gpu_wrap_image(const gpu_device *gpu, VkRenderPass pass, VkFormat format,
                          VkExtent2D size, VkImage image);
void gpu_destroy_target(const gpu_device *gpu, gpu_target target);

void gpu_barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkAccessFlags written,
                 VkPipelineStageFlags to, VkAccessFlags accessed);

#endif
