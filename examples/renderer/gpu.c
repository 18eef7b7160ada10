#include "gpu.h"

#include "matrices.h"

#include <stdio.h>
#include <stdlib.h>
#include <vksight/context.h>

enum { MAX_EXTENSIONS = 16, MAX_DEVICES = 32, MAX_FAMILIES = 32 };

void fail(const char *message) {
    (void)fprintf(stderr, "renderer: %s\n", message);
    exit(EXIT_FAILURE);
}

void check_result(VkResult result, const char *call) {
    if (result >= VK_SUCCESS)
        return;
    (void)fprintf(stderr, "renderer: %s failed with VkResult %d\n", call, result);
    exit(EXIT_FAILURE);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    (void)severity;
    (void)types;
    gpu_device *gpu = user;
    gpu->validation_messages++;
    (void)fprintf(stderr, "validation: %s\n", data->pMessage);
    return VK_FALSE;
}

void gpu_create_instance(gpu_device *gpu, const char *const *extensions, uint32_t count,
                         bool validate) {
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *names[MAX_EXTENSIONS + 2] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    if (count > MAX_EXTENSIONS)
        fail("the window system needs too many instance extensions");
    for (uint32_t i = 0; i < count; i++)
        names[1 + i] = extensions[i];
    names[1 + count] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;

    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = gpu};
    const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .pNext = &messenger,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &synchronization};
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pNext = validate ? &features : NULL,
                                       .pApplicationInfo = &application,
                                       .enabledLayerCount = validate,
                                       .ppEnabledLayerNames = &layer,
                                       .enabledExtensionCount = 1 + count + validate,
                                       .ppEnabledExtensionNames = names};
    const VkResult created = vkCreateInstance(&info, NULL, &gpu->instance);
    if (created == VK_ERROR_LAYER_NOT_PRESENT)
        fail("the validation layer is missing: install vulkan-validationlayers");
    if (created == VK_ERROR_INCOMPATIBLE_DRIVER)
        fail("there is no Vulkan driver: install your GPU's, or mesa-vulkan-drivers");
    check_result(created, "vkCreateInstance");
    if (validate) {
        const PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
            (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                gpu->instance, "vkCreateDebugUtilsMessengerEXT");
        CHECK(create_messenger(gpu->instance, &messenger, NULL, &gpu->messenger));
    }
}

static int preference(VkPhysicalDeviceType type) {
    if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
        return 2;
    return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 0 : 1;
}

/* Takes the device if it can draw, compute and present, and is better than the one taken so far. */
static void consider_device(gpu_device *gpu, VkPhysicalDevice physical, VkSurfaceKHR surface) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (gpu->physical &&
        preference(properties.deviceType) <= preference(gpu->properties.deviceType))
        return;

    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t family = 0; family < count; family++) {
        VkBool32 presents = VK_TRUE;
        if (surface)
            CHECK(vkGetPhysicalDeviceSurfaceSupportKHR(physical, family, surface, &presents));
        if (presents && (families[family].queueFlags & needed) == needed) {
            gpu->physical = physical;
            gpu->properties = properties;
            gpu->family = family;
            gpu->timestamp_bits = families[family].timestampValidBits;
            return;
        }
    }
}

void gpu_create_device(gpu_device *gpu, VkSurfaceKHR surface) {
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    CHECK(vkEnumeratePhysicalDevices(gpu->instance, &count, devices));
    for (uint32_t i = 0; i < count; i++)
        consider_device(gpu, devices[i], surface);
    if (!gpu->physical)
        fail("no Vulkan device can draw here");

    const float priority = 1;
    const char *extensions[1 + MATRIX_EXTENSIONS] = {VK_KHR_SWAPCHAIN_EXTENSION_NAME};
    const uint32_t own_extensions = surface ? 1 : 0;
    matrix_features features;
    const bool has_matrices = gpu->properties.apiVersion >= VK_API_VERSION_1_1 &&
                              find_matrices(gpu->physical, &features, extensions + own_extensions);
    gpu->fast_paths = has_matrices ? VKS_FAST_MATRICES_NV : 0;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = gpu->family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = has_matrices ? &features.matrices : NULL,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount =
                                         own_extensions + (has_matrices ? MATRIX_EXTENSIONS : 0),
                                     .ppEnabledExtensionNames = extensions};
    CHECK(vkCreateDevice(gpu->physical, &info, NULL, &gpu->device));
    vkGetDeviceQueue(gpu->device, gpu->family, 0, &gpu->queue);
    printf("device: %s\n", gpu->properties.deviceName);
}

int gpu_destroy(gpu_device *gpu) {
    vkDestroyDevice(gpu->device, NULL);
    if (gpu->messenger) {
        const PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                gpu->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy_messenger(gpu->instance, gpu->messenger, NULL);
    }
    vkDestroyInstance(gpu->instance, NULL);
    return gpu->validation_messages ? EXIT_FAILURE : EXIT_SUCCESS;
}

static VkDeviceMemory allocate(const gpu_device *gpu, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &types);
    for (uint32_t type = 0; type < types.memoryTypeCount; type++) {
        if (!(needs.memoryTypeBits >> type & 1) ||
            (types.memoryTypes[type].propertyFlags & properties) != properties)
            continue;
        const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                           .allocationSize = needs.size,
                                           .memoryTypeIndex = type};
        VkDeviceMemory memory;
        CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
        return memory;
    }
    fail("the device has no suitable memory type");
}

gpu_buffer gpu_create_buffer(const gpu_device *gpu, VkDeviceSize size, VkBufferUsageFlags usage,
                             VkMemoryPropertyFlags properties) {
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    gpu_buffer created;
    CHECK(vkCreateBuffer(gpu->device, &info, NULL, &created.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, created.buffer, &needs);
    created.memory = allocate(gpu, needs, properties);
    CHECK(vkBindBufferMemory(gpu->device, created.buffer, created.memory, 0));
    return created;
}

void gpu_destroy_buffer(const gpu_device *gpu, gpu_buffer buffer) {
    vkDestroyBuffer(gpu->device, buffer.buffer, NULL);
    vkFreeMemory(gpu->device, buffer.memory, NULL);
}

gpu_target gpu_wrap_image(const gpu_device *gpu, VkRenderPass pass, VkFormat format,
                          VkExtent2D size, VkImage image) {
    gpu_target target = {.image = image};
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    CHECK(vkCreateImageView(gpu->device, &view, NULL, &target.view));
    const VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 .renderPass = pass,
                                                 .attachmentCount = 1,
                                                 .pAttachments = &target.view,
                                                 .width = size.width,
                                                 .height = size.height,
                                                 .layers = 1};
    CHECK(vkCreateFramebuffer(gpu->device, &framebuffer, NULL, &target.framebuffer));
    return target;
}

gpu_target gpu_create_target(const gpu_device *gpu, VkRenderPass pass, VkFormat format,
                             VkExtent2D size, VkImageUsageFlags usage) {
    if (size.width > gpu->properties.limits.maxFramebufferWidth ||
        size.height > gpu->properties.limits.maxFramebufferHeight)
        fail("the size is beyond the device's largest framebuffer");
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {size.width, size.height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | usage};
    VkImage image;
    CHECK(vkCreateImage(gpu->device, &info, NULL, &image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image, &needs);
    VkDeviceMemory memory = allocate(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(gpu->device, image, memory, 0));
    gpu_target target = gpu_wrap_image(gpu, pass, format, size, image);
    target.memory = memory;
    return target;
}

void gpu_destroy_target(const gpu_device *gpu, gpu_target target) {
    vkDestroyFramebuffer(gpu->device, target.framebuffer, NULL);
    vkDestroyImageView(gpu->device, target.view, NULL);
    if (target.memory) {
        vkDestroyImage(gpu->device, target.image, NULL);
        vkFreeMemory(gpu->device, target.memory, NULL);
    }
}

void gpu_barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkAccessFlags written,
                 VkPipelineStageFlags to, VkAccessFlags accessed) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = written,
                                     .dstAccessMask = accessed};
    vkCmdPipelineBarrier(commands, from, to, 0, 1, &barrier, 0, NULL, 0, NULL);
}
