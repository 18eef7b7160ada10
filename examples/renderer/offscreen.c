/* Draws the animation twice with no display, without vksight and then with it. Prints the device
 * time of a frame for each, and writes the last frame as a PNG. */
#include "renderer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#define OUTPUT_FORMAT VK_FORMAT_R8G8B8A8_SRGB

enum { FRAMES_PER_SECOND = 60, PIXEL_BYTES = 4 };

static renderer_options options;
static gpu_device gpu;
static scene_renderer renderer;
static gpu_target output;
static VkQueryPool queries;
static uint32_t frame;

static int compare_ticks(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void print_times(const char *kind) {
    const size_t frames = options.frames, size = sizeof(uint64_t) * 2 * frames;
    uint64_t *ticks = malloc(size);
    if (!ticks)
        fail("out of memory");
    CHECK(vkQueueWaitIdle(gpu.queue));
    CHECK(vkGetQueryPoolResults(gpu.device, queries, 0, 2 * options.frames, size, ticks,
                                sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    for (size_t i = 0; i < frames; i++)
        ticks[i] = (ticks[2 * i + 1] - ticks[2 * i]) & (UINT64_MAX >> (64 - gpu.timestamp_bits));
    qsort(ticks, frames, sizeof *ticks, compare_ticks);
    const uint64_t median = ticks[frames / 2], slow = ticks[frames * 95 / 100];
    const double tick = gpu.properties.limits.timestampPeriod / 1e6;
    printf("%s detection: median %.3f ms, 95th percentile %.3f ms\n", kind, (double)median * tick,
           (double)slow * tick);
    free(ticks);
}

bool game_draw_scene(game_state *game) {
    if (frame == options.frames)
        return false;
    renderer_begin(&renderer);
    vkCmdResetQueryPool(game->commands, queries, 2 * frame, 2);
    /* At the bottom of the pipe, so that the previous frame's work does not count. */
    vkCmdWriteTimestamp(game->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, 2 * frame);
    renderer_draw_scene(&renderer, output.framebuffer, options.size,
                        (double)frame / FRAMES_PER_SECOND);
    return true;
}

void game_submit(game_state *game) {
    vkCmdEndRenderPass(game->commands);
    vkCmdWriteTimestamp(game->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries,
                        2 * frame + 1);
    renderer_submit(&renderer, VK_NULL_HANDLE, VK_NULL_HANDLE);
    frame++;
}

static void time_plain_frames(game_state *game) {
    if (gpu.timestamp_bits == 0)
        fail("the device has no timestamps");
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = 2 * options.frames};
    CHECK(vkCreateQueryPool(gpu.device, &info, NULL, &queries));
    while (game_draw_scene(game)) {
        game_begin_output(game);
        game_submit(game);
    }
    print_times("without");
    frame = 0;
    game->size = options.size;
}

game_state *game_open(int argc, char **argv) {
    options = parse_options(argc, argv, true);
    gpu_create_instance(&gpu, NULL, 0, options.validate);
    gpu_create_device(&gpu, VK_NULL_HANDLE);
    renderer_create(&renderer, &gpu, OUTPUT_FORMAT, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, &options);
    output = gpu_create_target(&gpu, renderer.passes.output, OUTPUT_FORMAT, options.size,
                               VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    time_plain_frames(&renderer.game);
    return &renderer.game;
}

static void write_png(const char *path, VkExtent2D size, const void *pixels) {
    char temporary[FILENAME_MAX];
    if (snprintf(temporary, sizeof temporary, "%s.part", path) >= (int)sizeof temporary)
        fail("the picture's name is too long");
    int length = 0;
    unsigned char *png =
        stbi_write_png_to_mem(pixels, 0, (int)size.width, (int)size.height, PIXEL_BYTES, &length);
    FILE *file = png ? fopen(temporary, "wb") : NULL;
    if (!file || fwrite(png, (size_t)length, 1, file) != 1 || fclose(file) != 0 ||
        rename(temporary, path) != 0) {
        (void)fprintf(stderr, "renderer: cannot write %s: %s\n", path, strerror(errno));
        (void)remove(temporary);
        exit(EXIT_FAILURE);
    }
    free(png);
}

static void save_picture(void) {
    const VkExtent2D size = options.size;
    const gpu_buffer copy = gpu_create_buffer(
        &gpu, (VkDeviceSize)size.width * size.height * PIXEL_BYTES,
        VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {size.width, size.height, 1}};
    VkCommandBuffer commands = renderer_begin(&renderer);
    vkCmdCopyImageToBuffer(commands, output.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           copy.buffer, 1, &region);
    gpu_barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    renderer_submit(&renderer, VK_NULL_HANDLE, VK_NULL_HANDLE);
    CHECK(vkQueueWaitIdle(gpu.queue));

    void *pixels = NULL;
    CHECK(vkMapMemory(gpu.device, copy.memory, 0, VK_WHOLE_SIZE, 0, &pixels));
    write_png(options.picture, size, pixels);
    gpu_destroy_buffer(&gpu, copy);
}

int game_close(game_state *game) {
    print_times("with");
    save_picture();
    vkDestroyQueryPool(game->device, queries, NULL);
    gpu_destroy_target(&gpu, output);
    renderer_destroy(&renderer);
    return gpu_destroy(&gpu);
}
