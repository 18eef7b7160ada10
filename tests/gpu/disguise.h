/* Makes the device behind the spy look like another. Set the disguise before creating a context or
 * a runner, and keep it until that is destroyed. Breaking the rules of the pretended device fails
 * the test. */
#ifndef TESTS_GPU_DISGUISE_H
#define TESTS_GPU_DISGUISE_H

#include "gpu/vulkan.h"

#define DISGUISE_TYPES 5
#define DISGUISE_ATOM 256u
#define DISGUISE_ALIGNMENT 4096u

/* A memory type with a heap of its own. Without COHERENT, the host sees a copy that only flushing
 * and invalidating bring up to date. */
typedef struct pretended_memory {
    VkMemoryPropertyFlags flags;
    bool full;
    VkDeviceSize heap_size; /* 0: plenty. */
} pretended_memory;

typedef struct pretended_device {
    const char *name;
    VkPhysicalDeviceType type;
    bool cannot_compute;
} pretended_device;

typedef struct disguise_state {
    /* Set by the test. Zero changes nothing. */
    VkPhysicalDeviceType type;
    pretended_memory memory[DISGUISE_TYPES]; /* Up to the first without flags. These bring the */
    bool transfer_queue, no_timestamps;      /* largest atoms and alignments with them. */
    pretended_device *devices;
    uint32_t device_count;
    uint32_t driver_update; /* Added to the driver's version. */
    uint32_t vendor, api_version;

    /* Seen so far. */
    int allocations[DISGUISE_TYPES];
    int submits, transfer_submits, semaphore_waits, unshared_copy_targets;
} disguise_state;

extern disguise_state disguise;

/* The rest is for the spy. */

typedef struct named_function {
    const char *name;
    PFN_vkVoidFunction function;
} named_function;

/* The disguised form of a function that cannot fail, or else `real`. */
PFN_vkVoidFunction disguise_function(const char *name, PFN_vkVoidFunction real);
VkPhysicalDevice disguise_real_device(VkPhysicalDevice device);

VkResult disguised_list_devices(VkInstance instance, uint32_t *count, VkPhysicalDevice *list);
VkResult disguised_create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkDevice *device);
VkResult disguised_create_command_pool(VkDevice device, const VkCommandPoolCreateInfo *info,
                                       const VkAllocationCallbacks *allocator, VkCommandPool *pool);
VkResult disguised_create_buffer(VkDevice device, const VkBufferCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkBuffer *buffer);
VkResult disguised_submit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence);

VKAPI_ATTR void VKAPI_CALL disguised_memory_types(VkPhysicalDevice device,
                                                  VkPhysicalDeviceMemoryProperties *memory);
VKAPI_ATTR void VKAPI_CALL disguised_requirements(VkDevice device, VkBuffer buffer,
                                                  VkMemoryRequirements *needs);
VkResult disguised_allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkDeviceMemory *memory);
void disguised_free_memory(VkDevice device, VkDeviceMemory memory,
                           const VkAllocationCallbacks *allocator);
VkResult disguised_bind_memory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
                               VkDeviceSize offset);
VkResult disguised_map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                       VkDeviceSize size, VkMemoryMapFlags flags, void **mapped);
VkResult disguised_flush(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges);
VkResult disguised_invalidate(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges);

#endif
