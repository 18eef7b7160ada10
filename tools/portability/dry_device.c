#include "dry_device.h"

#include "runner/instance.h"

#include <string.h>

static vks_instance real;
static bool has_statistics, skips_compiling;

#define REAL(device, name) ((PFN_vk##name)real.GetDeviceProcAddr(device, "vk" #name))

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical_device,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *device) {
    const char *const extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR feature = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE};
    memcpy(&feature.pNext, &info->pNext, sizeof feature.pNext); /* It only drops the const. */
    VkDeviceCreateInfo extended = *info;
    extended.pNext = &feature;
    const char *extensions[8] = {extension};
    if (++extended.enabledExtensionCount > VKS_COUNT(extensions))
        return VK_ERROR_TOO_MANY_OBJECTS;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        extensions[i + 1] = info->ppEnabledExtensionNames[i];
    extended.ppEnabledExtensionNames = extensions;
    if (vks_find_device_extension(&real, physical_device, extension, &has_statistics, NULL) !=
        VKS_OK)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    return real.CreateDevice(physical_device, has_statistics ? &extended : info, allocator, device);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pipeline(VkDevice device, VkPipelineCache cache,
                                                      uint32_t count,
                                                      const VkComputePipelineCreateInfo *infos,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkPipeline *pipelines) {
    if (count != 1)
        return VK_ERROR_UNKNOWN;
    *pipelines = VK_NULL_HANDLE;
    if (skips_compiling)
        return VK_SUCCESS;
    VkComputePipelineCreateInfo info = *infos;
    if (has_statistics)
        info.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    return REAL(device, CreateComputePipelines)(device, cache, 1, &info, allocator, pipelines);
}

static VKAPI_ATTR void VKAPI_CALL get_buffer_needs(VkDevice device, VkBuffer buffer,
                                                   VkMemoryRequirements *needs) {
    REAL(device, GetBufferMemoryRequirements)(device, buffer, needs);
    if (!needs->memoryTypeBits)
        needs->memoryTypeBits = 1;
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate_commands(VkDevice device,
                                                        const VkCommandBufferAllocateInfo *info,
                                                        VkCommandBuffer *commands) {
    for (uint32_t i = 0; i < info->commandBufferCount; i++)
        commands[i] = (VkCommandBuffer)device; /* Anything but NULL. */
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL get_image_needs(VkDevice device, VkImage image,
                                                  VkMemoryRequirements *needs) {
    (void)device, (void)image;
    *needs = (VkMemoryRequirements){.size = 4096, .alignment = 1, .memoryTypeBits = 1};
}

static VKAPI_ATTR VkResult VKAPI_CALL create_view(VkDevice device,
                                                  const VkImageViewCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkImageView *view) {
    (void)device, (void)info, (void)allocator;
    memset(view, 1, sizeof(VkImageView)); /* Likewise. */
    return VK_SUCCESS;
}

/* It stands for functions with parameters, which Linux's calling conventions allow. */
static VkResult do_nothing(void) {
    return VK_SUCCESS;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_function(VkDevice device,
                                                                    const char *name) {
    /* The first whose `part` is in the name. */
    static const struct {
        const char *part;
        PFN_vkVoidFunction function;
    } stand_ins[] = {{"vkAllocateCommandBuffers", (PFN_vkVoidFunction)allocate_commands},
                     {"vkCreateComputePipelines", (PFN_vkVoidFunction)create_pipeline},
                     {"vkCreateImageView", (PFN_vkVoidFunction)create_view},
                     {"vkGetBufferMemoryRequirements", (PFN_vkVoidFunction)get_buffer_needs},
                     {"vkGetImageMemoryRequirements", (PFN_vkVoidFunction)get_image_needs},
                     {"vkCmd", (PFN_vkVoidFunction)do_nothing},
                     {"vkQueue", (PFN_vkVoidFunction)do_nothing},
                     {"vkUpdate", (PFN_vkVoidFunction)do_nothing},
                     {"Command", (PFN_vkVoidFunction)do_nothing},
                     {"Fence", (PFN_vkVoidFunction)do_nothing},
                     {"Image", (PFN_vkVoidFunction)do_nothing}};
    for (size_t i = 0; i < VKS_COUNT(stand_ins); i++)
        if (strstr(name, stand_ins[i].part))
            return stand_ins[i].function;
    return real.GetDeviceProcAddr(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_instance_function(VkInstance instance,
                                                                      const char *name) {
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_device_function;
    return real.get_proc_addr(instance, name);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
typedef vks_status instance_creator(const vks_runner_desc *, vks_instance *, vks_error *);
instance_creator __real_vks_instance_create, __wrap_vks_instance_create;

vks_status __wrap_vks_instance_create(const vks_runner_desc *desc, vks_instance *instance,
                                      vks_error *error) {
    VKS_TRY(__real_vks_instance_create(desc, instance, error));
    real = *instance;
    instance->CreateDevice = create_device;
    instance->GetDeviceProcAddr = get_device_function;
    instance->get_proc_addr = get_instance_function;
    return VKS_OK;
}
/* NOLINTEND(bugprone-reserved-identifier) */

void dry_invent_memory(vks_context *context) {
    if (context->memory.memoryTypeCount == 0)
        context->memory = (VkPhysicalDeviceMemoryProperties){
            .memoryTypeCount = 1,
            .memoryTypes = {{.propertyFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                              VK_MEMORY_PROPERTY_HOST_COHERENT_BIT}},
            .memoryHeapCount = 1,
            .memoryHeaps = {{.size = 1u << 30}}};
}

bool dry_has_statistics(void) {
    return has_statistics;
}

void dry_skip_compiling(bool skip) {
    skips_compiling = skip;
}
