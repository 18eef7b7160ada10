/* The images of a window. */
#ifndef RENDERER_SWAPCHAIN_H
#define RENDERER_SWAPCHAIN_H

#include "gpu.h"

enum { MAX_SWAPCHAIN_IMAGES = 16 };

typedef struct window_swapchain {
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkSwapchainKHR handle;
    VkExtent2D size;
    uint32_t image_count;
    gpu_target images[MAX_SWAPCHAIN_IMAGES];
    VkSemaphore drawn[MAX_SWAPCHAIN_IMAGES];
    VkSemaphore acquired[FRAMES_IN_FLIGHT];
} window_swapchain;

/* Takes over the surface. There are no images until swapchain_resize. */
void swapchain_create(window_swapchain *swapchain, const gpu_device *gpu, VkSurfaceKHR surface);

/* Waits for the frames in flight. The surface may impose another size than the one wanted. */
void swapchain_resize(window_swapchain *swapchain, const gpu_device *gpu, VkRenderPass pass,
                      VkExtent2D wanted);

void swapchain_destroy(window_swapchain *swapchain, const gpu_device *gpu);

#endif
