/* The inside of a runner. */
#ifndef VKS_RUNNER_RUNNER_H
#define VKS_RUNNER_RUNNER_H

#include "runner/instance.h"
#include "runner/memory.h"

#define VKS_RUNNER_DEVICE_FUNCTIONS(X)                                                             \
    X(AllocateCommandBuffers)                                                                      \
    X(AllocateMemory)                                                                              \
    X(BeginCommandBuffer)                                                                          \
    X(CmdCopyBuffer)                                                                               \
    X(CmdPipelineBarrier)                                                                          \
    X(CmdResetQueryPool)                                                                           \
    X(CmdWriteTimestamp)                                                                           \
    X(CreateCommandPool)                                                                           \
    X(CreateFence)                                                                                 \
    X(CreatePipelineCache)                                                                         \
    X(CreateQueryPool)                                                                             \
    X(CreateSemaphore)                                                                             \
    X(DestroyCommandPool)                                                                          \
    X(DestroyDevice)                                                                               \
    X(DestroyFence)                                                                                \
    X(DestroyPipelineCache)                                                                        \
    X(DestroyQueryPool)                                                                            \
    X(DestroySampler)                                                                              \
    X(DestroySemaphore)                                                                            \
    X(EndCommandBuffer)                                                                            \
    X(FreeMemory)                                                                                  \
    X(GetDeviceQueue)                                                                              \
    X(GetFenceStatus)                                                                              \
    X(GetPipelineCacheData)                                                                        \
    X(GetQueryPoolResults)                                                                         \
    X(MapMemory)                                                                                   \
    X(MergePipelineCaches)                                                                         \
    X(QueueSubmit)                                                                                 \
    X(QueueWaitIdle)                                                                               \
    X(ResetFences)                                                                                 \
    X(WaitForFences)

struct vks_runner {
    vks_instance instance;
    vks_device_choice choice;
    VkDevice device;
    VkQueue compute_queue, transfer_queue;
    VkPipelineCache pipeline_cache;
    vks_memory memory;
    vks_context *context;
    VkSampler selftest_sampler; /* Kept here, since it must outlive the context. */
    VKS_RUNNER_DEVICE_FUNCTIONS(VKS_DECLARE_FUNCTION)
};

/* Calls one of the functions above, and evaluates to a vks_status. */
#define VKS_CALL(runner, error, name, ...)                                                         \
    vks_check_vulkan((runner)->context, (runner)->name(__VA_ARGS__), "vk" #name, error)

vks_status vks_open_pipeline_cache(vks_runner *runner, vks_error *error);

#endif
