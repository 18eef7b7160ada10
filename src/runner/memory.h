/* The runner's device memory. Allocating is slow: NVIDIA takes about a millisecond for each 4 MB
 * that the host can see. So while someone makes jobs again and again, buffers are cut from larger
 * blocks, which outlast them. Otherwise each buffer has a block of its own. Any thread may call. */
#ifndef VKS_RUNNER_MEMORY_H
#define VKS_RUNNER_MEMORY_H

#include "runner/lock.h"

#include <vksight/runner.h>

typedef struct vks_memory {
    vks_lock *lock;
    VkPhysicalDeviceMemoryProperties properties;
    struct vks_memory_block *blocks[VK_MAX_MEMORY_TYPES]; /* A list for each, oldest first. */
    uint32_t keepers;
} vks_memory;

/* Blocks are kept between these two. The pairs may overlap. */
void vks_begin_keeping_memory(vks_runner *runner);
void vks_end_keeping_memory(vks_runner *runner);

/* The context's callbacks. `user` is the runner. */
VkResult vks_allocate_memory(void *user, const VkMemoryRequirements *needs, uint32_t type,
                             vks_allocation *allocation);
void vks_free_memory(void *user, const vks_allocation *allocation);

#endif
