/* The life cycle that all operators share:
 *
 *     defaults -> vks_plan_query -> vks_plan_create -> bind -> record -> read -> vks_plan_destroy
 *
 * A plan fixes sizes and parameters, so that its commands can be replayed for ever. Inputs and
 * outputs are the caller's buffers. A slot is one set of them: one frame in flight.
 *
 * Barriers: recording starts with a barrier that orders it after all earlier compute work, so plans
 * chain with nothing in between. The host makes inputs from any other stage visible to
 * COMPUTE_SHADER reads before, and waits for COMPUTE_SHADER writes after.
 *
 * Threads: use a plan from one thread at a time. Its slots share its working memory, so submit all
 * of them to one queue. */
#ifndef VKSIGHT_PLAN_H
#define VKSIGHT_PLAN_H

#include <vksight/context.h>
#include <vksight/frame.h>
#include <vksight/image.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VKS_PLAN_MAX_PORTS 8
#define VKS_PLAN_MAX_SLOTS 16
#define VKS_PLAN_MAX_REDUCTION 64

typedef struct vks_plan vks_plan;
typedef struct vks_operator vks_operator;

/* The first member, `base`, of every operator's description. Its defaults function fills it. */
typedef struct vks_plan_desc {
    size_t struct_size; /* Of the whole description. */
    const vks_operator *op;
    uint32_t slot_count; /* 1 to VKS_PLAN_MAX_SLOTS. Default 1. */
} vks_plan_desc;

/* What a port's buffer holds. */
typedef enum vks_content {
    VKS_CONTENT_BYTES = 0,  /* Anything. */
    VKS_CONTENT_IMAGE = 1,  /* A vks_image or a vks_frame. */
    VKS_CONTENT_FLOATS = 2, /* With no gaps: a tensor, or HOG's scores or descriptors. */
    VKS_CONTENT_EXTREMES = 3,
    VKS_CONTENT_HOG_GRADIENTS = 4,
    /* The lists: vks_box_list and its boxes, vks_point_list and its points, and so on. */
    VKS_CONTENT_BOXES = 5,
    VKS_CONTENT_POINTS = 6,
    VKS_CONTENT_LINES = 7,
    VKS_CONTENT_KEYPOINTS = 8,
    VKS_CONTENT_DESCRIPTORS = 9,
    VKS_CONTENT_MATCHES = 10,
    VKS_CONTENT_FLOWS = 11,
    VKS_CONTENT_NEEDLES = 12
} vks_content;

/* An input or output of a plan. */
typedef struct vks_port {
    const char *name;
    VkDeviceSize size;      /* Bytes to bind, a multiple of 4. 0 for an image view. */
    VkDeviceSize data_size; /* `size` without that rounding: the bytes to copy in or out. */
    VkDeviceSize item_size; /* The distance between the items of a batch. */
    bool write_only;        /* An output that is never read back, so host memory suits it. */
    vks_content content;
    /* The shape of an image, or of a single frame of one plane; otherwise all 0. */
    vks_image image;
    uint32_t reserved[5];
} vks_port;

typedef struct vks_plan_info {
    size_t struct_size;          /* Set it to sizeof(vks_plan_info) before vks_plan_query. */
    VkDeviceSize working_memory; /* Device memory for all slots, before the driver's rounding. */
    uint32_t slot_count, part_count, pass_count;
    uint32_t input_count, output_count;
    vks_port inputs[VKS_PLAN_MAX_PORTS], outputs[VKS_PLAN_MAX_PORTS];
} vks_plan_info;

/* Checks a description, and fills `info` with what its plan would need, without touching the
 * device.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_OUT_OF_MEMORY, or VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_query(vks_context *context, const vks_plan_desc *desc,
                                  vks_plan_info *info, vks_error *error);

/* Allocates the working memory, and compiles the pipelines that `context` lacks. `desc` is the
 * `base` of an operator's description.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_plan_create(vks_context *context, const vks_plan_desc *desc, vks_plan **plan,
                                   vks_error *error);

/* vks_plan_create with the working memory in `memory`, a buffer of yours. Nothing stays there
 * between runs, so plans on one queue may share it, and so may your own passes. It needs
 * STORAGE_BUFFER and UNIFORM_TEXEL_BUFFER usage, an offset that is a multiple of 256, and a range
 * of at least the plan's working_memory. A plan with parts does keep things there, and is refused.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_plan_create_sharing(vks_context *context, const vks_plan_desc *desc,
                                           const VkDescriptorBufferInfo *memory, vks_plan **plan,
                                           vks_error *error);

/* Its ports, parts and memory. Valid as long as the plan. */
VKS_API const vks_plan_info *vks_plan_get_info(const vks_plan *plan);

/* Binds `buffer` to the port at index `input` of `slot`. That updates descriptor sets: the slot
 * must not be in flight, and command buffers that hold it must be recorded again. A buffer needs
 * STORAGE_BUFFER usage, an offset that is a multiple of minStorageBufferOffsetAlignment, and a
 * range, not VK_WHOLE_SIZE, of at least the port's size.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_bind_input(vks_plan *plan, uint32_t slot, uint32_t input,
                                       const VkDescriptorBufferInfo *buffer, vks_error *error);

/* Binds `buffer` to the port at index `output` of `slot`, by the rules of vks_plan_bind_input. It
 * must not overlap another port of the slot.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_bind_output(vks_plan *plan, uint32_t slot, uint32_t output,
                                        const VkDescriptorBufferInfo *buffer, vks_error *error);

/* Binds `view` to an `input` of `slot` that is in VKS_FORMAT_IMAGE_VIEW. It is a 2D view of a
 * single-sampled image with SAMPLED usage, which is in `layout` when the commands run. vksight
 * never changes that layout.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_bind_view(vks_plan *plan, uint32_t slot, uint32_t input,
                                      VkImageView view, VkImageLayout layout, vks_error *error);

/* Binds `view` to the `output` of a vks_store_desc's `slot`. It is a 2D view of a single-sampled
 * image with STORAGE usage, which is in VK_IMAGE_LAYOUT_GENERAL when the commands run.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_bind_output_view(vks_plan *plan, uint32_t slot, uint32_t output,
                                             VkImageView view, vks_error *error);

/* From the next recording on, the view at `input` of `slot` holds `frame` and not the plan's own
 * frame. So its size, exposure, format and rotation may change with no new plan. Only its
 * ycbcr_sampler, and whether it is grey, must stay. The first call on a context may compile a
 * pipeline.
 *
 * `region` is a part of the upright picture, or all 0 for the whole. It is scaled to fit the plan's
 * frame, keeping its shape, and its edges repeat over the rest. Point p of a result is then
 * region's corner + p * max(region.width / the plan's width, region.height / the plan's height).
 * That factor is at most VKS_PLAN_MAX_REDUCTION.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED for a view format that it cannot read, or a device
 * error. */
VKS_API vks_status vks_plan_set_view_frame(vks_plan *plan, uint32_t slot, uint32_t input,
                                           const vks_frame *frame, vks_rect region,
                                           vks_error *error);

/* Records the whole plan for `slot` into `commands`, a primary or secondary command buffer, outside
 * a render pass. It allocates nothing. It replaces the bound compute pipeline, compute descriptor
 * set 0 and the push constants.
 * Fails: VKS_INVALID_ARGUMENT (also if a port is not bound, or an output overlaps another port), or
 * VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_record(const vks_plan *plan, uint32_t slot, VkCommandBuffer commands,
                                   vks_error *error);

/* Records only `part`, from 0 to part_count - 1, for `slot` into `commands`, to spread its cost
 * over several frames. Only the first part reads the inputs and per-frame values, and only the last
 * writes the outputs; each may use any slot. A later part does nothing unless the part before it
 * was the last of this plan to run on the device. A sequence that began in its middle, or was
 * broken, ends in an empty list.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_record_part(const vks_plan *plan, uint32_t slot, uint32_t part,
                                        VkCommandBuffer commands, vks_error *error);

/* Records `slot` into `commands` as vks_plan_record does, and writes timestamp `first_query` + i of
 * `queries` after pass i. The host resets the queries, and writes its own timestamp before.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_record_timed(const vks_plan *plan, uint32_t slot,
                                         VkCommandBuffer commands, VkQueryPool queries,
                                         uint32_t first_query, vks_error *error);

/* Records `count` passes from `first` on, for `slot` into `commands`, so that a long plan can be
 * spread over several submissions. All its passes must run in order, with one slot and on one
 * queue, and with no other use of its working memory in between. Unless `queries` is
 * VK_NULL_HANDLE, this writes timestamp `first_query` + i after pass i of the plan.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_plan_record_passes(const vks_plan *plan, uint32_t slot, uint32_t first,
                                          uint32_t count, VkCommandBuffer commands,
                                          VkQueryPool queries, uint32_t first_query,
                                          vks_error *error);

/* A rough estimate of the cost of `pass` on the worst input, or 0 past the last pass. A submission
 * whose loads add up to about 1 or less is safe from the watchdog that resets a busy GPU. */
VKS_API double vks_plan_get_pass_load(const vks_plan *plan, uint32_t pass);

/* The name of the pass at index `pass`, such as "hog_blocks", for profiles, or NULL past the last.
 * Passes may change between releases. */
VKS_API const char *vks_plan_get_pass_name(const vks_plan *plan, uint32_t pass);

/* No command buffer that holds the plan may still be running. */
VKS_API void vks_plan_destroy(vks_plan *plan);

#ifdef __cplusplus
}
#endif
#endif
