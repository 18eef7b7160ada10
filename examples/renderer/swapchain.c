#include "swapchain.h"

#include <stddef.h>

enum { MAX_FORMATS = 256 };

static VkSemaphore create_semaphore(const gpu_device *gpu) {
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore;
    CHECK(vkCreateSemaphore(gpu->device, &info, NULL, &semaphore));
    return semaphore;
}

static VkSurfaceFormatKHR choose_format(const gpu_device *gpu, VkSurfaceKHR surface) {
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    CHECK(vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, surface, &count, formats));
    for (uint32_t i = 0; i < count; i++)
        if (formats[i].format == VK_FORMAT_B8G8R8A8_SRGB ||
            formats[i].format == VK_FORMAT_R8G8B8A8_SRGB)
            return formats[i];
    fail("the window has no 8-bit sRGB format");
}

void swapchain_create(window_swapchain *swapchain, const gpu_device *gpu, VkSurfaceKHR surface) {
    *swapchain = (window_swapchain){.surface = surface, .format = choose_format(gpu, surface)};
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++)
        swapchain->acquired[slot] = create_semaphore(gpu);
}

static void destroy_images(window_swapchain *swapchain, const gpu_device *gpu) {
    CHECK(vkDeviceWaitIdle(gpu->device));
    for (uint32_t i = 0; i < swapchain->image_count; i++) {
        gpu_destroy_target(gpu, swapchain->images[i]);
        vkDestroySemaphore(gpu->device, swapchain->drawn[i], NULL);
    }
    vkDestroySwapchainKHR(gpu->device, swapchain->handle, NULL);
}

void swapchain_resize(window_swapchain *swapchain, const gpu_device *gpu, VkRenderPass pass,
                      VkExtent2D wanted) {
    destroy_images(swapchain, gpu);
    VkSurfaceCapabilitiesKHR surface;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, swapchain->surface, &surface));
    swapchain->size = surface.currentExtent.width == UINT32_MAX ? wanted : surface.currentExtent;
    const VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                           .surface = swapchain->surface,
                                           .minImageCount = surface.minImageCount,
                                           .imageFormat = swapchain->format.format,
                                           .imageColorSpace = swapchain->format.colorSpace,
                                           .imageExtent = swapchain->size,
                                           .imageArrayLayers = 1,
                                           .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                           .preTransform = surface.currentTransform,
                                           .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                           .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                           .clipped = VK_TRUE};
    CHECK(vkCreateSwapchainKHR(gpu->device, &info, NULL, &swapchain->handle));

    VkImage images[MAX_SWAPCHAIN_IMAGES];
    CHECK(vkGetSwapchainImagesKHR(gpu->device, swapchain->handle, &swapchain->image_count, NULL));
    if (swapchain->image_count > MAX_SWAPCHAIN_IMAGES)
        fail("the swapchain has too many images");
    CHECK(vkGetSwapchainImagesKHR(gpu->device, swapchain->handle, &swapchain->image_count, images));
    for (uint32_t i = 0; i < swapchain->image_count; i++) {
        swapchain->images[i] =
            gpu_wrap_image(gpu, pass, swapchain->format.format, swapchain->size, images[i]);
        swapchain->drawn[i] = create_semaphore(gpu);
    }
}

void swapchain_destroy(window_swapchain *swapchain, const gpu_device *gpu) {
    destroy_images(swapchain, gpu);
    for (uint32_t slot = 0; slot < FRAMES_IN_FLIGHT; slot++)
        vkDestroySemaphore(gpu->device, swapchain->acquired[slot], NULL);
    vkDestroySurfaceKHR(gpu->instance, swapchain->surface, NULL);
}
