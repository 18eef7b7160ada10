/* Shows the animation in a window, until Escape. */
#include "renderer.h"
#include "swapchain.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>

static renderer_options options;
static gpu_device gpu;
static window_swapchain swapchain;
static scene_renderer renderer;
static bool swapchain_fits;
static uint32_t frame, image;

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

game_state *game_open(int argc, char **argv) {
    options = parse_options(argc, argv, false);
    GLFWwindow *window = open_window(options.size);
    uint32_t extension_count = 0;
    const char **extensions = glfwGetRequiredInstanceExtensions(&extension_count);
    if (!extensions)
        fail("no Vulkan driver can draw in a window");
    gpu_create_instance(&gpu, extensions, extension_count, options.validate);
    VkSurfaceKHR surface;
    CHECK(glfwCreateWindowSurface(gpu.instance, window, NULL, &surface));
    gpu_create_device(&gpu, surface);
    swapchain_create(&swapchain, &gpu, surface);
    renderer_create(&renderer, &gpu, swapchain.format.format, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                    &options);
    renderer.game.window = window;
    return &renderer.game;
}

/* Returns false if there is no image to draw into just now. */
static bool acquire_image(GLFWwindow *window) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    const VkExtent2D size = {(uint32_t)width, (uint32_t)height};
    if (width == 0 || height == 0) {
        glfwWaitEvents();
        return false;
    }
    if (!swapchain_fits || size.width != swapchain.size.width ||
        size.height != swapchain.size.height)
        swapchain_resize(&swapchain, &gpu, renderer.passes.output, size);
    renderer_begin(&renderer);
    const VkResult result =
        vkAcquireNextImageKHR(gpu.device, swapchain.handle, UINT64_MAX,
                              swapchain.acquired[renderer.game.slot], VK_NULL_HANDLE, &image);
    swapchain_fits = result != VK_ERROR_OUT_OF_DATE_KHR;
    if (swapchain_fits)
        check_result(result, "vkAcquireNextImageKHR");
    return swapchain_fits;
}

/* On a slow device the game slows down, and does not jump. */
static double next_time(double last) {
    static double last_clock;
    const double clock = glfwGetTime(), step = fmin(clock - last_clock, 1.0 / 30);
    last_clock = clock;
    return last + step;
}

bool game_draw_scene(game_state *game) {
    do {
        glfwPollEvents();
        if (glfwWindowShouldClose(game->window) || (options.frames && frame == options.frames))
            return false;
    } while (!acquire_image(game->window));
    renderer_draw_scene(&renderer, swapchain.images[image].framebuffer, swapchain.size,
                        next_time(game->seconds));
    return true;
}

void game_submit(game_state *game) {
    vkCmdEndRenderPass(game->commands);
    renderer_submit(&renderer, swapchain.acquired[game->slot], swapchain.drawn[image]);
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &swapchain.drawn[image],
                                   .swapchainCount = 1,
                                   .pSwapchains = &swapchain.handle,
                                   .pImageIndices = &image};
    const VkResult result = vkQueuePresentKHR(gpu.queue, &info);
    if (result != VK_ERROR_OUT_OF_DATE_KHR)
        check_result(result, "vkQueuePresentKHR");
    swapchain_fits = result == VK_SUCCESS;
    frame++;
}

int game_close(game_state *game) {
    (void)game;
    swapchain_destroy(&swapchain, &gpu);
    renderer_destroy(&renderer);
    const int status = gpu_destroy(&gpu);
    glfwTerminate();
    return status;
}
