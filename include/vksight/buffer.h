/* Buffers with memory of their own, for a host that has no allocator at hand. They take their
 * memory as plans do, through the context's callbacks if it has any.
 *
 * Threads: use a buffer from one thread at a time. Destroy the buffers before their context. */
#ifndef VKSIGHT_BUFFER_H
#define VKSIGHT_BUFFER_H

#include <vksight/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_buffer vks_buffer;

typedef enum vks_placement {
    VKS_ON_DEVICE = 0,    /* Only the device touches it. The others are mapped. */
    VKS_HOST_WRITTEN = 1, /* The host writes it, and shaders read it often. */
    VKS_STAGING = 2,      /* The host writes it, and the device copies it. */
    VKS_HOST_READ = 3     /* The device writes it, and the host reads it. */
} vks_placement;

typedef struct vks_buffer_desc {
    size_t struct_size;
    const char *name;         /* For messages and debuggers. Default "buffer". */
    VkDeviceSize size;        /* In bytes. No default. */
    VkBufferUsageFlags usage; /* Default STORAGE_BUFFER. */
    vks_placement placement;  /* Default VKS_ON_DEVICE. */
    /* Two or more queue families that use it with no transfer of ownership. Default none. */
    const uint32_t *queue_families;
    uint32_t queue_family_count;
} vks_buffer_desc;

VKS_API void vks_buffer_defaults(vks_buffer_desc *desc, size_t size);

/* Creates a buffer on `context`, with its memory.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or a device error. */
VKS_API vks_status vks_buffer_create(vks_context *context, const vks_buffer_desc *desc,
                                     vks_buffer **buffer, vks_error *error);

/* The whole buffer, ready for vks_plan_bind_input or _output. Valid as long as the buffer. */
VKS_API const VkDescriptorBufferInfo *vks_buffer_get_range(const vks_buffer *buffer);

/* Its first byte, or NULL for VKS_ON_DEVICE. */
VKS_API void *vks_buffer_get_mapped(const vks_buffer *buffer);

/* Makes the `size` bytes from `offset`, which the host wrote, visible to the device. It costs
 * nothing on coherent memory.
 * Fails: VKS_INVALID_ARGUMENT if they lie outside the buffer or it is not mapped, or a device
 * error. */
VKS_API vks_status vks_buffer_flush(const vks_buffer *buffer, VkDeviceSize offset,
                                    VkDeviceSize size, vks_error *error);

/* Makes what the device wrote visible to the host. It costs nothing on coherent memory.
 * Fails: VKS_INVALID_ARGUMENT if the buffer is not mapped, or a device error. */
VKS_API vks_status vks_buffer_invalidate(const vks_buffer *buffer, vks_error *error);

/* No command buffer that uses it may still be running. */
VKS_API void vks_buffer_destroy(vks_buffer *buffer);

#ifdef __cplusplus
}
#endif
#endif
