/* The inside of an overlay. */
#ifndef VKS_OVERLAY_OVERLAY_H
#define VKS_OVERLAY_OVERLAY_H

#include "overlay/interface.h"
#include "watcher/watcher.h"

#include <vksight/overlay.h>

/* Not in the context's table, which has only what a compute queue can do. */
#define VKS_DRAWING_FUNCTIONS(X)                                                                   \
    X(CmdBindVertexBuffers)                                                                        \
    X(CmdDraw)                                                                                     \
    X(CmdDrawIndirect)                                                                             \
    X(CmdSetScissor)                                                                               \
    X(CmdSetViewport)                                                                              \
    X(CreateGraphicsPipelines)

struct vks_overlay {
    vks_context *context;
    const vks_watcher *watcher;
    vks_overlay_desc desc;
    VKS_DRAWING_FUNCTIONS(VKS_DECLARE_FUNCTION)
    VkPipelineLayout layout;
    VkPipeline pipelines[2]; /* By vks_overlay_content. */
};

/* Loads the functions, and makes the layout and the pipelines. Destroy them even after a failure.
 */
vks_status vks_create_overlay_pipelines(vks_overlay *overlay, vks_error *error);
void vks_destroy_overlay_pipelines(const vks_overlay *overlay);

#endif
