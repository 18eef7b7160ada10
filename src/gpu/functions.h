/* The Vulkan 1.0 entry points that the core calls. Each context has its own table, so that the core
 * clashes with no loader in the host. */
#ifndef VKS_GPU_FUNCTIONS_H
#define VKS_GPU_FUNCTIONS_H

#include "base/vulkan.h"

#define VKS_INSTANCE_FUNCTIONS(X)                                                                  \
    X(GetDeviceProcAddr)                                                                           \
    X(GetPhysicalDeviceMemoryProperties)                                                           \
    X(GetPhysicalDeviceProperties)

#define VKS_DEBUG_FUNCTIONS(X)                                                                     \
    X(CmdBeginDebugUtilsLabelEXT)                                                                  \
    X(CmdEndDebugUtilsLabelEXT)                                                                    \
    X(SetDebugUtilsObjectNameEXT)

#define VKS_DEVICE_FUNCTIONS(X)                                                                    \
    X(AllocateDescriptorSets)                                                                      \
    X(AllocateMemory)                                                                              \
    X(BindBufferMemory)                                                                            \
    X(CmdBindDescriptorSets)                                                                       \
    X(CmdBindPipeline)                                                                             \
    X(CmdDispatch)                                                                                 \
    X(CmdDispatchIndirect)                                                                         \
    X(CmdPipelineBarrier)                                                                          \
    X(CmdPushConstants)                                                                            \
    X(CmdWriteTimestamp)                                                                           \
    X(CreateBuffer)                                                                                \
    X(CreateBufferView)                                                                            \
    X(CreateComputePipelines)                                                                      \
    X(CreateDescriptorPool)                                                                        \
    X(CreateDescriptorSetLayout)                                                                   \
    X(CreatePipelineLayout)                                                                        \
    X(CreateShaderModule)                                                                          \
    X(DestroyBuffer)                                                                               \
    X(DestroyBufferView)                                                                           \
    X(DestroyDescriptorPool)                                                                       \
    X(DestroyDescriptorSetLayout)                                                                  \
    X(DestroyPipeline)                                                                             \
    X(DestroyPipelineLayout)                                                                       \
    X(DestroyShaderModule)                                                                         \
    X(FlushMappedMemoryRanges)                                                                     \
    X(FreeMemory)                                                                                  \
    X(GetBufferMemoryRequirements)                                                                 \
    X(InvalidateMappedMemoryRanges)                                                                \
    X(MapMemory)                                                                                   \
    X(UpdateDescriptorSets)

typedef struct vks_functions {
    VKS_INSTANCE_FUNCTIONS(VKS_DECLARE_FUNCTION)
    VKS_DEBUG_FUNCTIONS(VKS_DECLARE_FUNCTION) /* NULL unless the host enabled them. */
    VKS_DEVICE_FUNCTIONS(VKS_DECLARE_FUNCTION)
} vks_functions;

vks_status vks_load_functions(const vks_context_desc *desc, vks_functions *table, vks_error *error);

#endif
