/* A buffer with its own memory. */
#ifndef VKS_GPU_BUFFER_H
#define VKS_GPU_BUFFER_H

#include "gpu/context.h"

typedef enum vks_placement {
    VKS_ON_DEVICE,    /* Only the device touches it. */
    VKS_HOST_WRITTEN, /* The host writes it, and shaders read it often. */
    VKS_STAGING,      /* The host writes it, and the device copies it. */
    VKS_HOST_READ     /* The device writes it, and the host reads it. */
} vks_placement;

typedef struct vks_buffer_desc {
    const char *name;
    VkDeviceSize size;
    VkBufferUsageFlags usage;
    vks_placement placement;
    const uint32_t *family_pair; /* Two queue families that share it, or NULL. */
} vks_buffer_desc;

typedef struct vks_buffer {
    VkBuffer handle;
    vks_allocation allocation; /* Mapped unless VKS_ON_DEVICE. */
    VkDeviceSize allocated_size;
    VkMemoryPropertyFlags properties;
} vks_buffer;

/* After a failure too, the buffer must be destroyed. A zeroed one may be. */
vks_status vks_buffer_create(vks_context *context, const vks_buffer_desc *desc, vks_buffer *buffer,
                             vks_error *error);
void vks_buffer_destroy(const vks_context *context, vks_buffer *buffer);

/* Call these after the host writes, and before it reads. `offset` and `size` may be unaligned. */
vks_status vks_buffer_flush(vks_context *context, const vks_buffer *buffer, VkDeviceSize offset,
                            VkDeviceSize size, vks_error *error);
vks_status vks_buffer_invalidate(vks_context *context, const vks_buffer *buffer, vks_error *error);

#endif
