/* Pretended memory types. Real coherent memory lies behind all of them. */
#include "gpu/disguise.h"

#include <stdlib.h>
#include <string.h>

typedef struct allocation {
    VkDeviceMemory memory;
    VkDeviceSize size;
    VkMemoryPropertyFlags flags;
    uint8_t *real, *copy;
} allocation;

static allocation allocations[128];
static uint32_t real_type;

static uint32_t type_count(void) {
    uint32_t count = 0;
    while (count < DISGUISE_TYPES && disguise.memory[count].flags)
        count++;
    return count;
}

static allocation *find(VkDeviceMemory memory) {
    for (size_t i = 0; i < COUNT_OF(allocations); i++)
        if (allocations[i].memory == memory)
            return &allocations[i];
    FAIL("unknown device memory, or too much of it");
}

VKAPI_ATTR void VKAPI_CALL disguised_memory_types(VkPhysicalDevice device,
                                                  VkPhysicalDeviceMemoryProperties *memory) {
    vk.GetPhysicalDeviceMemoryProperties(disguise_real_device(device), memory);
    if (!type_count())
        return;
    real_type = vulkan_memory_type(device, UINT32_MAX, VISIBLE | COHERENT);
    memory->memoryTypeCount = memory->memoryHeapCount = type_count();
    for (uint32_t i = 0; i < type_count(); i++) {
        const pretended_memory *type = &disguise.memory[i];
        memory->memoryTypes[i] = (VkMemoryType){type->flags, i};
        memory->memoryHeaps[i] =
            (VkMemoryHeap){type->heap_size ? type->heap_size : 1u << 30,
                           type->flags & LOCAL ? VK_MEMORY_HEAP_DEVICE_LOCAL_BIT : 0};
    }
}

VKAPI_ATTR void VKAPI_CALL disguised_requirements(VkDevice device, VkBuffer buffer,
                                                  VkMemoryRequirements *needs) {
    vk.GetBufferMemoryRequirements(device, buffer, needs);
    if (!type_count())
        return;
    needs->memoryTypeBits = (1u << type_count()) - 1;
    needs->alignment = DISGUISE_ALIGNMENT;
}

VkResult disguised_allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkDeviceMemory *memory) {
    if (!type_count())
        return vk.AllocateMemory(device, info, allocator, memory);
    assert_true(info->memoryTypeIndex < type_count());
    const pretended_memory *type = &disguise.memory[info->memoryTypeIndex];
    assert_true(!type->heap_size || info->allocationSize <= type->heap_size);
    if (type->full)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = real_type;
    ASSERT_VK(vk.AllocateMemory(device, &real, allocator, memory));
    void *mapped = NULL;
    ASSERT_VK(vk.MapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    memset(mapped, 0x5A, info->allocationSize);
    *find(VK_NULL_HANDLE) = (allocation){*memory, info->allocationSize, type->flags, mapped, NULL};
    disguise.allocations[info->memoryTypeIndex]++;
    return VK_SUCCESS;
}

void disguised_free_memory(VkDevice device, VkDeviceMemory memory,
                           const VkAllocationCallbacks *allocator) {
    if (type_count() && memory) {
        allocation *freed = find(memory);
        free(freed->copy);
        *freed = (allocation){0};
    }
    vk.FreeMemory(device, memory, allocator);
}

VkResult disguised_bind_memory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
                               VkDeviceSize offset) {
    if (type_count())
        assert_int_equal(offset % DISGUISE_ALIGNMENT, 0);
    return vk.BindBufferMemory(device, buffer, memory, offset);
}

VkResult disguised_map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                       VkDeviceSize size, VkMemoryMapFlags flags, void **mapped) {
    if (!type_count())
        return vk.MapMemory(device, memory, offset, size, flags, mapped);
    allocation *found = find(memory);
    assert_true(found->flags & VISIBLE);
    if (!(found->flags & COHERENT)) {
        found->copy = malloc(found->size);
        if (!found->copy)
            FAIL("out of memory");
        memset(found->copy, 0xA5, found->size);
    }
    *mapped = (found->copy ? found->copy : found->real) + offset;
    return VK_SUCCESS;
}

static VkResult synchronise(uint32_t count, const VkMappedMemoryRange *ranges, bool flush) {
    for (const VkMappedMemoryRange *range = ranges; range < ranges + count; range++) {
        const allocation *found = find(range->memory);
        const VkDeviceSize end = range->offset + range->size;
        assert_true(end <= found->size);
        assert_int_equal(range->offset % DISGUISE_ATOM, 0);
        assert_true(end % DISGUISE_ATOM == 0 || end == found->size);
        if (found->copy)
            memcpy((flush ? found->real : found->copy) + range->offset,
                   (flush ? found->copy : found->real) + range->offset, range->size);
    }
    return VK_SUCCESS;
}

VkResult disguised_flush(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges) {
    return type_count() ? synchronise(count, ranges, true)
                        : vk.FlushMappedMemoryRanges(device, count, ranges);
}

VkResult disguised_invalidate(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges) {
    return type_count() ? synchronise(count, ranges, false)
                        : vk.InvalidateMappedMemoryRanges(device, count, ranges);
}
