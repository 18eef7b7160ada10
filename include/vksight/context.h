/* A context adopts the host's Vulkan device. It needs Vulkan 1.0 and no feature or extension, and
 * it never sees a queue. It keeps each pipeline that it compiles, for all later plans.
 *
 * Threads: any number of threads may create and use their own plans on one context, and the
 * callbacks run on those threads. Destroy the plans before the context. */
#ifndef VKSIGHT_CONTEXT_H
#define VKSIGHT_CONTEXT_H

#include <vksight/base.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vks_context vks_context;

typedef enum vks_log_level {
    VKS_LOG_ERROR = 0,   /* The message of a failed call on a plan. */
    VKS_LOG_WARNING = 1, /* It works, but badly: device memory was full, say. */
    VKS_LOG_INFO = 2     /* Each pipeline compiled and each plan created. */
} vks_log_level;

typedef void (*vks_log_callback)(void *user, vks_log_level level, const char *message);

/* A piece of device memory from the host's allocator. */
typedef struct vks_allocation {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped; /* The byte at `offset`, for a host-visible type. It stays mapped until freed. */
    void *handle; /* For the allocator's own use, such as a VmaAllocation. */
} vks_allocation;

/* Provides memory of the given type. Size and alignment already respect nonCoherentAtomSize. */
typedef VkResult (*vks_allocate_callback)(void *user, const VkMemoryRequirements *requirements,
                                          uint32_t memory_type, vks_allocation *allocation);
typedef void (*vks_free_callback)(void *user, const vks_allocation *allocation);

/* Optional device features that make kernels faster. */
typedef enum vks_fast_path {
    /* shaderIntegerDotProduct, of Vulkan 1.3 or VK_KHR_shader_integer_dot_product. It pays where
     * integerDotProduct4x8BitPackedMixedSignednessAccelerated is true. It changes no result. */
    VKS_FAST_DOT_PRODUCT = 1,
    /* cooperativeMatrix of VK_NV_cooperative_matrix, shaderFloat16, vulkanMemoryModel and
     * vulkanMemoryModelDeviceScope, on Vulkan 1.1 or later. Refiners then run on NVIDIA's tensor
     * cores, which round their sums differently. */
    VKS_FAST_MATRICES_NV = 2
} vks_fast_path;

typedef struct vks_context_desc {
    size_t struct_size;

    /* ---- Required; all must outlive the context ---- */
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;

    /* ---- Optional ---- */
    const VkAllocationCallbacks *host_allocator; /* For vksight's own memory and for Vulkan's. */
    vks_allocate_callback allocate_memory;       /* Give both or neither. */
    vks_free_callback free_memory;
    vks_log_callback log;
    void *user; /* Passed to the three callbacks above. */
    VkPipelineCache pipeline_cache;
    bool debug_utils;    /* The instance has VK_EXT_debug_utils enabled: name objects and passes. */
    bool portable_floor; /* Use no more than the limits that every Vulkan device guarantees. */

    /* Since 0.2. The vks_fast_path bits whose features `device` was created with. Default 0. */
    uint64_t fast_paths;
} vks_context_desc;

VKS_API void vks_context_defaults(vks_context_desc *desc, size_t size);

/* Loads the Vulkan functions, and reads the device's limits.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED if a function is missing, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_context_create(const vks_context_desc *desc, vks_context **context,
                                      vks_error *error);

/* vks_context_create in one call. `instance`, `physical_device`, `device`, `get_instance_proc_addr`
 * and `fast_paths`, which may be 0, are those of vks_context_desc.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_context_open(VkInstance instance, VkPhysicalDevice physical_device,
                                    VkDevice device,
                                    PFN_vkGetInstanceProcAddr get_instance_proc_addr,
                                    uint64_t fast_paths, vks_context **context, vks_error *error);

/* Call this when a submit or wait of yours returns VK_ERROR_DEVICE_LOST. From then on, as after a
 * loss that vksight sees itself, every call returns VKS_DEVICE_LOST. Destruction still works. */
VKS_API void vks_context_mark_lost(vks_context *context);

/* Tells whether the context is still usable.
 * Fails: VKS_INVALID_ARGUMENT or VKS_DEVICE_LOST. */
VKS_API vks_status vks_context_check(const vks_context *context, vks_error *error);

/* What the context's plans count on: the device's limits, or the portable floor. */
typedef struct vks_context_info {
    size_t struct_size;
    uint32_t invocations, shared_bytes; /* In a workgroup. */
    uint32_t binding_bytes;             /* No frame or other port may be larger. */
    uint32_t fast_paths;                /* The vks_fast_path bits that are in use. */
    bool portable_floor;
    bool cpu_kernels; /* The kernels are those that suit a software device. */
} vks_context_info;

/* The limits in use. Valid as long as the context. */
VKS_API const vks_context_info *vks_context_get_info(const vks_context *context);

/* Destroy all that was made on it first. */
VKS_API void vks_context_destroy(vks_context *context);

#ifdef __cplusplus
}
#endif
#endif
