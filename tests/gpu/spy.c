#include "gpu/spy.h"

#include "gpu/disguise.h"
#include "runner/loader.h"

#include <stdio.h>
#include <string.h>

spy_state spy;

static VkInstance current_instance;
static void *heap_blocks[1024];

void spy_reset(void) {
    spy = (spy_state){.failure = VK_ERROR_OUT_OF_HOST_MEMORY};
    disguise = (disguise_state){0};
    memset(heap_blocks, 0, sizeof heap_blocks);
}

bool spy_refuses(const char *name) {
    if (++spy.calls != spy.fail_at && !(spy.fail_always && strcmp(name, spy.fail_always) == 0))
        return false;
    spy.failed = name;
    return true;
}

void spy_fail_each_call(vks_status (*attempt)(void), int least_calls) {
    for (int call = 1;; call++) {
        const int alive = spy.alive;
        spy.fail_at = spy.calls + call;
        spy.failed = NULL;
        const vks_status status = attempt();
        if (spy.alive != alive || status != (spy.failed ? VKS_OUT_OF_MEMORY : VKS_OK))
            FAIL("with call %d (%s) failing, the status is \"%s\" and %d things leak", call,
                 spy.failed ? spy.failed : "none", vks_status_name(status), spy.alive - alive);
        if (!spy.failed) {
            spy.fail_at = 0;
            assert_true(call > least_calls);
            return;
        }
        ASSERT_REFUSED(status, VKS_OUT_OF_MEMORY, "memory");
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names. */
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void __real_free(void *block);
void __wrap_free(void *block);

static bool replace_block(const void *old, void *new) {
    for (size_t i = 0; i < COUNT_OF(heap_blocks); i++) {
        if (heap_blocks[i] == old) {
            heap_blocks[i] = new;
            return true;
        }
    }
    return false;
}

void *__wrap_calloc(size_t count, size_t size) {
    if (!spy.watch_heap)
        return __real_calloc(count, size);
    if (spy_refuses("calloc"))
        return NULL;
    void *block = __real_calloc(count, size);
    assert_true(replace_block(NULL, block));
    spy.heap_blocks++;
    spy.created++;
    spy.alive++;
    return block;
}

void __wrap_free(void *block) {
    if (spy.watch_heap && block && replace_block(block, NULL))
        spy.alive--;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* The allocator is checked and not passed on: it is vksight that must survive its failures. */
static void check_allocator(const VkAllocationCallbacks *allocator) {
    spy.wrong_allocators += (allocator ? allocator->pUserData : NULL) != spy.allocator_tag;
}

/* A call that fails may leave anything in its result. */
static VkResult spoil(void *handle, size_t size) {
    memset(handle, 0xBA, size);
    return spy.failure;
}

static VkResult count_creation(VkResult result, const VkAllocationCallbacks *allocator) {
    check_allocator(allocator);
    spy.created += result == VK_SUCCESS;
    spy.alive += result == VK_SUCCESS;
    return result;
}

static void count_destruction(bool exists, const VkAllocationCallbacks *allocator) {
    check_allocator(allocator);
    spy.alive -= exists;
}

static void add_line(char lines[4096], const char *line) {
    const size_t used = strlen(lines);
    (void)snprintf(lines + used, 4096 - used, "%s\n", line);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are types and parameter lists. */
#define CREATE_HOOK(name, Parent, Info, Handle, next)                                              \
    static VKAPI_ATTR VkResult VKAPI_CALL hook_##name(                                             \
        Parent parent, const Info *info, const VkAllocationCallbacks *allocator, Handle *result) { \
        if (spy_refuses("vk" #name))                                                               \
            return spoil(result, sizeof(Handle));                                                  \
        return count_creation(next(parent, info, NULL, result), allocator);                        \
    }

#define DESTROY_HOOK(name, Handle, next)                                                           \
    static VKAPI_ATTR void VKAPI_CALL hook_##name(VkDevice device, Handle handle,                  \
                                                  const VkAllocationCallbacks *allocator) {        \
        count_destruction(handle != VK_NULL_HANDLE, allocator);                                    \
        next(device, handle, NULL);                                                                \
    }

#define OBJECT_HOOKS(name, create)                                                                 \
    CREATE_HOOK(Create##name, VkDevice, Vk##name##CreateInfo, Vk##name, create)                    \
    DESTROY_HOOK(Destroy##name, Vk##name, vk.Destroy##name)
#define PLAIN_HOOKS(name) OBJECT_HOOKS(name, vk.Create##name)

#define CALL_HOOK(name, next, parameters, arguments)                                               \
    static VKAPI_ATTR VkResult VKAPI_CALL hook_##name parameters {                                 \
        return spy_refuses("vk" #name) ? spy.failure : next arguments;                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

static VkResult create_buffer(VkDevice device, const VkBufferCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkBuffer *buffer) {
    spy.buffer_bytes += info->size;
    return disguised_create_buffer(device, info, allocator, buffer);
}

static VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                const VkAllocationCallbacks *allocator, VkDeviceMemory *memory) {
    spy.memory_bytes += info->allocationSize;
    return disguised_allocate_memory(device, info, allocator, memory);
}

static VkResult create_cache(VkDevice device, const VkPipelineCacheCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkPipelineCache *cache) {
    spy.cache_bytes = info->initialDataSize;
    return vk.CreatePipelineCache(device, info, allocator, cache);
}

/* clang-format off */
PLAIN_OBJECTS(PLAIN_HOOKS)
OBJECT_HOOKS(Buffer, create_buffer)
OBJECT_HOOKS(CommandPool, disguised_create_command_pool)
OBJECT_HOOKS(PipelineCache, create_cache)
CREATE_HOOK(CreateDevice, VkPhysicalDevice, VkDeviceCreateInfo, VkDevice, disguised_create_device)
CREATE_HOOK(AllocateMemory, VkDevice, VkMemoryAllocateInfo, VkDeviceMemory, allocate_memory)
DESTROY_HOOK(FreeMemory, VkDeviceMemory, disguised_free_memory)
DESTROY_HOOK(DestroyPipeline, VkPipeline, vk.DestroyPipeline)

CALL_HOOK(AllocateCommandBuffers, vk.AllocateCommandBuffers,
          (VkDevice device, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *result),
          (device, info, result))
CALL_HOOK(AllocateDescriptorSets, vk.AllocateDescriptorSets,
          (VkDevice device, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *result),
          (device, info, result))
CALL_HOOK(BeginCommandBuffer, vk.BeginCommandBuffer,
          (VkCommandBuffer commands, const VkCommandBufferBeginInfo *info), (commands, info))
CALL_HOOK(BindBufferMemory, disguised_bind_memory,
          (VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset),
          (device, buffer, memory, offset))
CALL_HOOK(EndCommandBuffer, vk.EndCommandBuffer, (VkCommandBuffer commands), (commands))
CALL_HOOK(EnumerateDeviceExtensionProperties, vk.EnumerateDeviceExtensionProperties,
          (VkPhysicalDevice device, const char *layer, uint32_t *count, VkExtensionProperties *list),
          (disguise_real_device(device), layer, count, list))
CALL_HOOK(EnumeratePhysicalDevices, disguised_list_devices,
          (VkInstance instance, uint32_t *count, VkPhysicalDevice *list), (instance, count, list))
CALL_HOOK(FlushMappedMemoryRanges, disguised_flush,
          (VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges),
          (device, count, ranges))
CALL_HOOK(InvalidateMappedMemoryRanges, disguised_invalidate,
          (VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges),
          (device, count, ranges))
CALL_HOOK(MapMemory, disguised_map,
          (VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
           VkMemoryMapFlags flags, void **mapped),
          (device, memory, offset, size, flags, mapped))
CALL_HOOK(QueueSubmit, disguised_submit,
          (VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence),
          (queue, count, info, fence))
CALL_HOOK(ResetFences, vk.ResetFences, (VkDevice device, uint32_t count, const VkFence *fences),
          (device, count, fences))
/* clang-format on */

/* It waits first, since a lost device runs nothing any more. */
static VKAPI_ATTR VkResult VKAPI_CALL hook_WaitForFences(VkDevice device, uint32_t count,
                                                         const VkFence *fences, VkBool32 all,
                                                         uint64_t timeout) {
    const VkResult result = vk.WaitForFences(device, count, fences, all, timeout);
    return spy_refuses("vkWaitForFences") ? spy.failure : result;
}

static VKAPI_ATTR VkResult VKAPI_CALL hook_CreateInstance(const VkInstanceCreateInfo *info,
                                                          const VkAllocationCallbacks *allocator,
                                                          VkInstance *result) {
    if (spy_refuses("vkCreateInstance"))
        return spoil(result, sizeof(VkInstance));
    return count_creation(vk.CreateInstance(info, NULL, result), allocator);
}

static VKAPI_ATTR void VKAPI_CALL hook_DestroyInstance(VkInstance instance,
                                                       const VkAllocationCallbacks *allocator) {
    count_destruction(instance != NULL, allocator);
    vk.DestroyInstance(instance, NULL);
}

static VKAPI_ATTR void VKAPI_CALL hook_DestroyDevice(VkDevice device,
                                                     const VkAllocationCallbacks *allocator) {
    count_destruction(device != NULL, allocator);
    vk.DestroyDevice(device, NULL);
}

static VKAPI_ATTR VkResult VKAPI_CALL hook_CreateComputePipelines(
    VkDevice device, VkPipelineCache cache, uint32_t count, const VkComputePipelineCreateInfo *info,
    const VkAllocationCallbacks *allocator, VkPipeline *result) {
    assert_int_equal(count, 1);
    if (spy_refuses("vkCreateComputePipelines"))
        return spoil(result, sizeof(VkPipeline));
    spy.pipelines++;
    spy.pipeline_cache = cache;
    return count_creation(vk.CreateComputePipelines(device, cache, 1, info, NULL, result),
                          allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL
hook_CreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                             const VkGraphicsPipelineCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkPipeline *result) {
    if (spy_refuses("vkCreateGraphicsPipelines"))
        return spoil(result, sizeof(VkPipeline));
    return count_creation(vk.CreateGraphicsPipelines(device, cache, count, info, NULL, result),
                          allocator);
}

/* NOLINTNEXTLINE(readability-function-size): Vulkan chose the parameters. */
static VKAPI_ATTR void VKAPI_CALL hook_CmdPipelineBarrier(
    VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags after,
    VkDependencyFlags flags, uint32_t count, const VkMemoryBarrier *barriers, uint32_t buffer_count,
    const VkBufferMemoryBarrier *buffers, uint32_t image_count,
    const VkImageMemoryBarrier *images) {
    assert_int_equal(image_count, 0); /* The host's layouts are never changed. */
    spy.stages |= before | after;
    vk.CmdPipelineBarrier(commands, before, after, flags, count, barriers, buffer_count, buffers,
                          image_count, images);
}

#define EXTENSION(name) ((PFN_##name)vk.GetInstanceProcAddr(current_instance, #name))

static VKAPI_ATTR VkResult VKAPI_CALL
hook_SetDebugUtilsObjectNameEXT(VkDevice device, const VkDebugUtilsObjectNameInfoEXT *info) {
    add_line(spy.names, info->pObjectName);
    return EXTENSION(vkSetDebugUtilsObjectNameEXT)(device, info);
}

static VKAPI_ATTR void VKAPI_CALL
hook_CmdBeginDebugUtilsLabelEXT(VkCommandBuffer commands, const VkDebugUtilsLabelEXT *label) {
    add_line(spy.labels, label->pLabelName);
    spy.open_labels++;
    EXTENSION(vkCmdBeginDebugUtilsLabelEXT)(commands, label);
}

static VKAPI_ATTR void VKAPI_CALL hook_CmdEndDebugUtilsLabelEXT(VkCommandBuffer commands) {
    assert_true(spy.open_labels-- > 0);
    EXTENSION(vkCmdEndDebugUtilsLabelEXT)(commands);
}

/* The loader's instance-level functions serve every device. */
static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL hook_GetDeviceProcAddr(VkDevice device,
                                                                       const char *name) {
    (void)device;
    return spy_get_proc_addr(current_instance, name);
}

#define HOOK(name) {"vk" #name, (PFN_vkVoidFunction)hook_##name},
#define OBJECT(name) HOOK(Create##name) HOOK(Destroy##name)

/* clang-format off */
static const named_function hooks[] = {
    PLAIN_OBJECTS(OBJECT) OTHER_OBJECTS(OBJECT) OBJECT(Device) OBJECT(Instance)
    HOOK(AllocateCommandBuffers) HOOK(AllocateDescriptorSets) HOOK(AllocateMemory)
    HOOK(BeginCommandBuffer) HOOK(BindBufferMemory) HOOK(CmdBeginDebugUtilsLabelEXT)
    HOOK(CmdEndDebugUtilsLabelEXT) HOOK(CmdPipelineBarrier) HOOK(CreateComputePipelines)
    HOOK(CreateGraphicsPipelines)
    HOOK(DestroyPipeline) HOOK(EndCommandBuffer) HOOK(EnumerateDeviceExtensionProperties)
    HOOK(EnumeratePhysicalDevices) HOOK(FlushMappedMemoryRanges) HOOK(FreeMemory)
    HOOK(GetDeviceProcAddr) HOOK(InvalidateMappedMemoryRanges) HOOK(MapMemory) HOOK(QueueSubmit)
    HOOK(ResetFences) HOOK(SetDebugUtilsObjectNameEXT) HOOK(WaitForFences)};
/* clang-format on */

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_get_proc_addr(VkInstance instance, const char *name) {
    if (instance)
        current_instance = instance;
    const PFN_vkVoidFunction real = vk.GetInstanceProcAddr(instance, name);
    if (!real || (spy.hidden && strcmp(name, spy.hidden) == 0))
        return NULL;
    if (strncmp(name, "vkCmd", 5) == 0)
        add_line(spy.commands, name);
    for (size_t i = 0; i < COUNT_OF(hooks); i++)
        if (strcmp(name, hooks[i].name) == 0)
            return hooks[i].function;
    return disguise_function(name, real);
}

/* The linker takes this in place of the runner's own. */
PFN_vkGetInstanceProcAddr vks_find_loader(void) {
    vulkan_load();
    return spy.hidden && strcmp(spy.hidden, "vkGetInstanceProcAddr") == 0 ? NULL
                                                                          : spy_get_proc_addr;
}
