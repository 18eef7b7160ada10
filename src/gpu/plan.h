/* The inside of a plan. */
#ifndef VKS_GPU_PLAN_H
#define VKS_GPU_PLAN_H

#include "gpu/pipeline.h"

#include <vksight/buffer.h>

typedef struct vks_step {
    vks_pass pass;
    uint32_t part;
    const vks_pipeline *pipeline;
    VkDescriptorSet sets[VKS_PLAN_MAX_SLOTS];
    VkBufferView texel_views[VKS_MAX_BINDINGS];
} vks_step;

/* What is bound to a slot. A null handle means nothing yet. */
typedef struct vks_slot {
    VkDescriptorBufferInfo inputs[VKS_PLAN_MAX_PORTS], outputs[VKS_PLAN_MAX_PORTS];
    VkImageView views[VKS_PLAN_MAX_PORTS], output_views[VKS_PLAN_MAX_PORTS];
    /* Unless it is NULL, these replace those of the one pass that reads a view. */
    const vks_pipeline *view_pipeline;
    vks_push view_push;
} vks_slot;

struct vks_plan {
    vks_context *context;
    const vks_operator *op;
    vks_plan_info info;
    uint32_t batch_size;
    void *state;                    /* The operator's, from vks_recipe_keep. */
    VkDescriptorBufferInfo scratch; /* In `own_scratch`, or in the caller's buffer. */
    vks_buffer *own_scratch, *tables;
    vks_piece values;
    VkDescriptorPool pool;
    vks_step *steps; /* The info.pass_count passes, and then the gates if there are parts. */
    uint32_t step_count;
    VkDeviceSize dispatches; /* Where in the scratch buffer the gates write. */
    vks_slot slots[VKS_PLAN_MAX_SLOTS];
};

/* Checks that the device is alive and that the slot exists. */
vks_status vks_plan_check_slot(const vks_plan *plan, uint32_t slot, vks_error *error);

/* Fails unless shaders can sample an image in this layout. */
vks_status vks_check_view_layout(VkImageLayout layout, vks_error *error);

/* The buffer, and the place in it, of a piece of the plan's memory. */
VkDescriptorBufferInfo vks_plan_locate(const vks_plan *plan, const vks_piece *piece, uint32_t slot);

/* Points each binding of `resource` in a slot at a buffer or at an image. */
void vks_plan_write_descriptors(const vks_plan *plan, uint32_t slot, vks_resource resource,
                                const VkDescriptorBufferInfo *buffer,
                                const VkDescriptorImageInfo *image);

/* Creates and binds the views of a step's texel buffers, once the memory exists. */
vks_status vks_plan_bind_texels(vks_plan *plan, vks_step *step, const vks_piece *pieces,
                                vks_error *error);

/* Fails unless the plan is of this operator. */
vks_status vks_plan_check_operator(const vks_plan *plan, const vks_operator *op, vks_error *error);

/* Overwrites `size` bytes of a slot's per-frame values. */
vks_status vks_plan_set_values(vks_plan *plan, uint32_t slot, size_t offset, const void *data,
                               size_t size, vks_error *error);

#endif
