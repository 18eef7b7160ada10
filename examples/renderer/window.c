/* Shows the animation and its boxes in a window, until Escape. */
#include "options.h"
#include "renderer.h"
#include "swapchain.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>

static void on_error(int code, const char *message) {
    (void)code;
    (void)fprintf(stderr, "renderer: %s\n", message);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
}

static GLFWwindow *open_window(VkExtent2D size) {
    glfwSetErrorCallback(on_error);
    if (!glfwInit())
        fail("there is no display; renderer_offscreen needs none");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow((int)size.width, (int)size.height, "vksight", NULL, NULL);
    if (!window)
        fail("cannot open a window");
    glfwSetKeyCallback(window, on_key);
    return window;
}

/* Returns false if the swapchain no longer fits its window. */
static bool present_frame(scene_renderer *renderer, const window_swapchain *swapchain) {
    const gpu_device *gpu = renderer->gpu;
    renderer_begin(renderer);
    VkSemaphore acquired = swapchain->acquired[renderer->slot];
    uint32_t image = 0;
    VkResult result = vkAcquireNextImageKHR(gpu->device, swapchain->handle, UINT64_MAX, acquired,
                                            VK_NULL_HANDLE, &image);
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        return false;
    check_result(result, "vkAcquireNextImageKHR");

    renderer_draw(renderer, swapchain->images[image].framebuffer, (float)glfwGetTime(), true);
    renderer_submit(renderer, acquired, swapchain->drawn[image]);

    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &swapchain->drawn[image],
                                   .swapchainCount = 1,
                                   .pSwapchains = &swapchain->handle,
                                   .pImageIndices = &image};
    result = vkQueuePresentKHR(gpu->queue, &info);
    if (result != VK_ERROR_OUT_OF_DATE_KHR)
        check_result(result, "vkQueuePresentKHR");
    return result == VK_SUCCESS;
}

static void animate(GLFWwindow *window, scene_renderer *renderer, window_swapchain *swapchain,
                    uint32_t frames) {
    bool fits = false;
    for (uint32_t frame = 0; !glfwWindowShouldClose(window) && (!frames || frame < frames);) {
        int width = 0, height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        const VkExtent2D size = {(uint32_t)width, (uint32_t)height};
        if (width == 0 || height == 0) {
            glfwWaitEvents();
            continue;
        }
        if (!fits || size.width != swapchain->size.width || size.height != swapchain->size.height) {
            swapchain_resize(swapchain, renderer->gpu, renderer->passes.output, size);
            renderer_resize(renderer, swapchain->size);
        }
        fits = present_frame(renderer, swapchain);
        frame++;
        glfwPollEvents();
    }
}

int main(int argc, char **argv) {
    const renderer_options options = parse_options(argc, argv, false);
    GLFWwindow *window = open_window(options.size);
    uint32_t extension_count = 0;
    const char **extensions = glfwGetRequiredInstanceExtensions(&extension_count);
    if (!extensions)
        fail("no Vulkan driver can draw in a window");

    gpu_device gpu = {0};
    gpu_create_instance(&gpu, extensions, extension_count, options.validate);
    VkSurfaceKHR surface;
    CHECK(glfwCreateWindowSurface(gpu.instance, window, NULL, &surface));
    gpu_create_device(&gpu, surface);
    window_swapchain swapchain;
    swapchain_create(&swapchain, &gpu, surface);
    scene_renderer renderer;
    renderer_create(&renderer, &gpu, swapchain.format.format, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                    options.parts);

    animate(window, &renderer, &swapchain, options.frames);

    swapchain_destroy(&swapchain, &gpu);
    renderer_destroy(&renderer);
    const int status = gpu_destroy(&gpu);
    glfwTerminate();
    return status;
}
