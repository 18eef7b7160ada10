/* The real Vulkan loader's functions, found at run time. They serve every instance and device. */
#ifndef TESTS_GPU_VULKAN_H
#define TESTS_GPU_VULKAN_H

#include "support/check.h"

#include <vulkan/vulkan_core.h>

/* Objects made by vkCreateNAME(device, info, allocator, result). */
#define PLAIN_OBJECTS(X)                                                                           \
    X(BufferView)                                                                                  \
    X(DescriptorPool)                                                                              \
    X(DescriptorSetLayout)                                                                         \
    X(Fence)                                                                                       \
    X(Framebuffer)                                                                                 \
    X(PipelineLayout)                                                                              \
    X(QueryPool)                                                                                   \
    X(RenderPass)                                                                                  \
    X(Semaphore)                                                                                   \
    X(ShaderModule)

#define OTHER_OBJECTS(X) X(Buffer) X(CommandPool) X(PipelineCache)

/* clang-format off */
#define OTHER_FUNCTIONS(X)                                                                         \
    X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer)    \
    X(BindBufferMemory) X(BindImageMemory) X(CmdCopyBufferToImage) X(CmdExecuteCommands)           \
    X(CmdPipelineBarrier) X(CreateComputePipelines) X(CreateDevice) X(CreateImage)                 \
    X(CreateImageView) X(CreateInstance) X(CreateSampler) X(CreateSamplerYcbcrConversion)          \
    X(DestroyDevice) X(DestroyImage) X(DestroyImageView) X(DestroyInstance) X(DestroyPipeline)     \
    X(DestroySampler) X(DestroySamplerYcbcrConversion) X(EndCommandBuffer)                         \
    X(EnumerateDeviceExtensionProperties) X(EnumeratePhysicalDevices) X(FlushMappedMemoryRanges)   \
    X(FreeMemory) X(GetBufferMemoryRequirements) X(GetDeviceQueue) X(GetImageMemoryRequirements)   \
    X(GetInstanceProcAddr) X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceFormatProperties)      \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties)                            \
    X(GetPhysicalDeviceQueueFamilyProperties) X(InvalidateMappedMemoryRanges) X(MapMemory)         \
    X(QueueSubmit) X(QueueWaitIdle) X(ResetCommandPool) X(ResetFences) X(WaitForFences)            \
    X(CmdBeginRenderPass) X(CmdCopyImageToBuffer) X(CmdEndRenderPass) X(CreateGraphicsPipelines)
/* clang-format on */

#define DECLARE_FUNCTION(name) PFN_vk##name name;
#define DECLARE_OBJECT(name) DECLARE_FUNCTION(Create##name) DECLARE_FUNCTION(Destroy##name)

typedef struct vulkan_functions {
    PLAIN_OBJECTS(DECLARE_OBJECT)
    OTHER_OBJECTS(DECLARE_OBJECT)
    OTHER_FUNCTIONS(DECLARE_FUNCTION)
} vulkan_functions;

extern vulkan_functions vk;

void vulkan_load(void);

#define ASSERT_VK(call) assert_int_equal(call, VK_SUCCESS)

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT
};

/* The first of the `candidates` that has all the `flags`. */
uint32_t vulkan_memory_type(VkPhysicalDevice device, uint32_t candidates,
                            VkMemoryPropertyFlags flags);

#endif
