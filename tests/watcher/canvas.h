/* An RGBA picture to draw into, in either of Vulkan's two ways. */
#ifndef TESTS_WATCHER_CANVAS_H
#define TESTS_WATCHER_CANVAS_H

#include "watcher/stream.h"

enum { CANVAS_WIDTH = 440, CANVAS_HEIGHT = 450 };

typedef struct canvas {
    host_picture colour, samples, depth;
    VkRenderPass pass; /* Null for dynamic rendering. */
    VkFramebuffer framebuffer;
    host_buffer pixels;
} canvas;

/* Dynamic rendering has four samples and a depth attachment. `desc` gets what the overlay needs. */
canvas canvas_create(bool dynamic, vks_overlay_desc *desc);

/* It starts as all 0. The pixels are there once the commands have run. */
void canvas_begin(const canvas *target, VkCommandBuffer commands);
void canvas_end(const canvas *target, VkCommandBuffer commands);

void canvas_destroy(const canvas *target);

#endif
