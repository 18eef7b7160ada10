/* The inside of a context, and the services that the rest of gpu/ takes from it. */
#ifndef VKS_GPU_CONTEXT_H
#define VKS_GPU_CONTEXT_H

#include "base/desc.h"
#include "base/vulkan.h"
#include "gpu/functions.h"

#include <stdatomic.h>

/* What an operator may count on: the device's limits, or the portable floor. */
typedef struct vks_limits {
    uint32_t invocations;  /* In a workgroup, along x. */
    uint32_t shared_bytes; /* In a workgroup. */
    uint32_t binding_bytes;
    /* A software device: a few wide threads, on which barriers and shared memory are slow. Any
     * binding also fits a texel buffer. */
    bool cpu;
    uint32_t registers; /* Of 32 bits, that a lane has before it spills. */
    /* A lane has about 128 registers at most, and fewer in a large workgroup. */
    bool few_registers;
    /* The instructions, summed over the lanes, that one dispatch or submission should stay below,
     * so that the system's watchdog does not reset the device. */
    uint64_t most_work;
    bool dot_product; /* VKS_FAST_DOT_PRODUCT. */
    bool matrices;    /* VKS_FAST_MATRICES_NV. */
} vks_limits;

/* Whether a workgroup may have 1,024 lanes of 64 registers, and 32 KiB. */
static inline bool vks_has_wide_groups(const vks_limits *limits) {
    return !limits->few_registers && limits->invocations >= 1024 && limits->shared_bytes >= 32768;
}

/* Whether kernels must take the form that holds the least in registers. */
static inline bool vks_is_lean(const vks_limits *limits) {
    return limits->registers <= 64;
}

typedef struct vks_pipeline vks_pipeline;

struct vks_context {
    vks_context_desc host;
    VkAllocationCallbacks host_allocator; /* host.host_allocator points here, or is NULL. */
    vks_functions vk;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    vks_limits limits;
    vks_context_info info;
    _Atomic(vks_pipeline *) pipelines; /* A list that only grows, so that it needs no lock. */
    atomic_bool lost;
};

/* Zeroed memory from the host's allocator, or NULL. */
void *vks_host_allocate(const vks_context_desc *host, size_t size);
void vks_host_free(const vks_context_desc *host, void *memory);

void vks_log(const vks_context *context, vks_log_level level, const char *format, ...)
    VKS_PRINTF(3);

/* Ends a public call: logs `failure` and copies it to the caller's `error`, unless all is well. */
vks_status vks_report(const vks_context *context, vks_status status, const vks_error *failure,
                      vks_error *error);

void vks_name_object(const vks_context *context, VkObjectType type, uint64_t handle,
                     const char *name);

#endif
