/* Draws a watcher's tracks or boxes as outlines, inside your render pass or dynamic rendering. The
 * pass has one colour attachment. Depth and stencil are neither tested nor written.
 *
 * Threads: as part of its watcher. Destroy it before the watcher. */
#ifndef VKSIGHT_OVERLAY_H
#define VKSIGHT_OVERLAY_H

#include <vksight/watcher.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_overlay vks_overlay;

typedef struct vks_overlay_desc {
    size_t struct_size;
    VkRenderPass render_pass; /* Or one that is compatible with it. */
    uint32_t subpass;
    /* Instead of render_pass, for dynamic rendering: the attachments' formats. The last two are
     * VK_FORMAT_UNDEFINED, the default, if there is no such attachment. */
    VkFormat colour_format, depth_format, stencil_format;
    VkSampleCountFlagBits samples; /* Default 1. */
    float line_width; /* In pixels. Default 0: 1/270 of the area's height, and at least 2. */
    float colour[4];  /* R, G, B, A, not blended. All 0, the default: a hue for each id or model. */
} vks_overlay_desc;

typedef enum vks_overlay_content {
    VKS_OVERLAY_TRACKS = 0, /* As predicted for this frame. */
    /* Those of the last search that was recorded, straight from the device. With one part, they are
     * this very frame's. The watcher's frames must run on the queue that draws. */
    VKS_OVERLAY_BOXES = 1
} vks_overlay_content;

VKS_API void vks_overlay_defaults(vks_overlay_desc *desc, size_t size);

/* Compiles the pipelines that draw the results of `watcher`.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_overlay_create(const vks_watcher *watcher, const vks_overlay_desc *desc,
                                      vks_overlay **overlay, vks_error *error);

/* vks_overlay_create with the defaults, for subpass 0 of `render_pass`.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_overlay_open(const vks_watcher *watcher, VkRenderPass render_pass,
                                    vks_overlay **overlay, vks_error *error);

/* Draws `content` into `commands`, after the frame's vks_watcher_record. `area` is where the
 * attachment shows the upright picture, at any size. It replaces the bound graphics pipeline,
 * viewport 0, scissor 0, vertex buffer 0 and the push constants.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_overlay_draw(const vks_overlay *overlay, VkCommandBuffer commands,
                                    vks_overlay_content content, VkRect2D area, vks_error *error);

/* No frame that it drew in may still be running. */
VKS_API void vks_overlay_destroy(vks_overlay *overlay);

#ifdef __cplusplus
}
#endif
#endif
