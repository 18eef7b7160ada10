#include "base/numbers.h"
#include "gpu/context.h"

#include <vksight/buffer.h>

struct vks_buffer {
    vks_context *context;
    VkDescriptorBufferInfo range;
    vks_allocation allocation;
    VkDeviceSize allocated_size;
    VkMemoryPropertyFlags properties;
    void *mapped;
};

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT
};

static const struct {
    VkMemoryPropertyFlags required, preferred, avoided;
} wishes[] = {[VKS_ON_DEVICE] = {0, LOCAL, VISIBLE},
              [VKS_HOST_WRITTEN] = {VISIBLE, LOCAL, 0},
              /* Decoders read back what they wrote, which is slow without a cache. */
              [VKS_STAGING] = {VISIBLE, CACHED, LOCAL},
              [VKS_HOST_READ] = {VISIBLE, CACHED, LOCAL}};

/* The best of the `candidates` for a placement, or -1. Types with other flags need features. */
static int choose_type(const vks_context *context, uint32_t candidates, vks_placement placement) {
    int best = -1;
    int best_merit = -1;
    for (uint32_t type = 0; type < context->memory.memoryTypeCount; type++) {
        const VkMemoryPropertyFlags flags = context->memory.memoryTypes[type].propertyFlags;
        if (!(candidates >> type & 1) || (~flags & wishes[placement].required) ||
            (flags & ~(VkMemoryPropertyFlags)(LOCAL | VISIBLE | COHERENT | CACHED)))
            continue;
        const int merit = (flags & wishes[placement].preferred ? 4 : 0) +
                          (flags & wishes[placement].avoided ? 0 : 2) + (flags & COHERENT ? 1 : 0);
        if (merit > best_merit) {
            best = (int)type;
            best_merit = merit;
        }
    }
    return best;
}

static VkResult allocate(const vks_context *context, const VkMemoryRequirements *needs,
                         uint32_t type, vks_allocation *allocation) {
    const vks_context_desc *host = &context->host;
    if (host->allocate_memory)
        return host->allocate_memory(host->user, needs, type, allocation);
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs->size,
                                       .memoryTypeIndex = type};
    return context->vk.AllocateMemory(host->device, &info, host->host_allocator,
                                      &allocation->memory);
}

static vks_status allocate_best(vks_context *context, const vks_buffer_desc *desc,
                                vks_buffer *buffer, vks_error *error) {
    VkMemoryRequirements needs;
    context->vk.GetBufferMemoryRequirements(context->host.device, buffer->range.buffer, &needs);
    const VkDeviceSize atom = context->properties.limits.nonCoherentAtomSize;
    needs.alignment = vks_max64(needs.alignment, atom);
    needs.size = vks_round_up(needs.size, atom);

    /* The heap that is both local and visible is often small. If it is full, try another. */
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    uint32_t candidates = needs.memoryTypeBits;
    int type = 0;
    while (result == VK_ERROR_OUT_OF_DEVICE_MEMORY &&
           (type = choose_type(context, candidates, desc->placement)) >= 0) {
        candidates &= ~(1u << type);
        const VkMemoryType *memory_type = &context->memory.memoryTypes[type];
        if (needs.size > context->memory.memoryHeaps[memory_type->heapIndex].size)
            continue;
        vks_allocation allocation = {0};
        result = allocate(context, &needs, (uint32_t)type, &allocation);
        if (result == VK_SUCCESS) {
            buffer->allocation = allocation;
            buffer->allocated_size = needs.size;
            buffer->properties = memory_type->propertyFlags;
        }
    }
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of device memory for %llu bytes of %s",
                        (unsigned long long)needs.size, desc->name);
    if (result == VK_SUCCESS && desc->placement == VKS_ON_DEVICE && !(buffer->properties & LOCAL))
        vks_log(context, VKS_LOG_WARNING,
                "device memory is full, so %llu bytes of %s lie in host memory, which is slower",
                (unsigned long long)needs.size, desc->name);
    return vks_check_vulkan(context, result, "vkAllocateMemory", error);
}

static vks_status map(vks_context *context, vks_allocation *allocation, vks_error *error) {
    if (!context->host.allocate_memory)
        return vks_check_vulkan(context,
                                context->vk.MapMemory(context->host.device, allocation->memory, 0,
                                                      VK_WHOLE_SIZE, 0, &allocation->mapped),
                                "vkMapMemory", error);
    if (!allocation->mapped)
        return VKS_INVALID(error, "allocate_memory left `mapped` NULL for a host-visible type");
    return VKS_OK;
}

static vks_status build(vks_buffer *buffer, const vks_buffer_desc *desc, vks_error *error) {
    vks_context *context = buffer->context;
    const vks_context_desc *host = &context->host;
    const bool shared = desc->queue_family_count > 1;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = desc->size,
                                     .usage = desc->usage,
                                     .sharingMode = shared ? VK_SHARING_MODE_CONCURRENT
                                                           : VK_SHARING_MODE_EXCLUSIVE,
                                     .queueFamilyIndexCount = shared ? desc->queue_family_count : 0,
                                     .pQueueFamilyIndices = desc->queue_families};
    VkBuffer handle = VK_NULL_HANDLE;
    VKS_TRY(vks_check_vulkan(
        context, context->vk.CreateBuffer(host->device, &info, host->host_allocator, &handle),
        "vkCreateBuffer", error));
    buffer->range = (VkDescriptorBufferInfo){handle, 0, desc->size};
    vks_name_object(context, VK_OBJECT_TYPE_BUFFER, (uint64_t)handle, desc->name);
    VKS_TRY(allocate_best(context, desc, buffer, error));
    if (desc->placement != VKS_ON_DEVICE) {
        VKS_TRY(map(context, &buffer->allocation, error));
        buffer->mapped = buffer->allocation.mapped;
    }
    return vks_check_vulkan(context,
                            context->vk.BindBufferMemory(host->device, handle,
                                                         buffer->allocation.memory,
                                                         buffer->allocation.offset),
                            "vkBindBufferMemory", error);
}

void vks_buffer_defaults(vks_buffer_desc *desc, size_t size) {
    const vks_buffer_desc defaults = {.name = "buffer",
                                      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status read_desc(const vks_buffer_desc *given, vks_buffer_desc *desc, vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_buffer_desc, queue_family_count);
    VKS_TRY(vks_read_desc(&type, given, desc, error));
    VKS_REQUIRE(error, desc->name);
    if (desc->queue_family_count)
        VKS_REQUIRE(error, desc->queue_families);
    if (desc->size == 0 || desc->size > INT64_MAX)
        return VKS_INVALID(error, "size is %llu; it must be from 1 to 2^63 - 1",
                           (unsigned long long)desc->size);
    VKS_TRY(vks_check_range("usage", desc->usage, 1, INT32_MAX, error));
    return vks_check_range("placement", desc->placement, VKS_ON_DEVICE, VKS_HOST_READ, error);
}

vks_status vks_buffer_create(vks_context *context, const vks_buffer_desc *desc, vks_buffer **buffer,
                             vks_error *error) {
    VKS_REQUIRE(error, buffer);
    *buffer = NULL;
    VKS_TRY(vks_context_check(context, error));
    vks_buffer_desc whole;
    VKS_TRY(read_desc(desc, &whole, error));
    vks_buffer *created = vks_host_allocate(&context->host, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    created->context = context;
    const vks_status status = build(created, &whole, error);
    if (status == VKS_OK)
        *buffer = created;
    else
        vks_buffer_destroy(created);
    return status;
}

const VkDescriptorBufferInfo *vks_buffer_get_range(const vks_buffer *buffer) {
    return buffer ? &buffer->range : NULL;
}

void *vks_buffer_get_mapped(const vks_buffer *buffer) {
    return buffer ? buffer->mapped : NULL;
}

void vks_buffer_destroy(vks_buffer *buffer) {
    if (!buffer)
        return;
    const vks_context *context = buffer->context;
    const vks_context_desc *host = &context->host;
    if (buffer->range.buffer)
        context->vk.DestroyBuffer(host->device, buffer->range.buffer, host->host_allocator);
    if (buffer->allocation.memory && host->free_memory)
        host->free_memory(host->user, &buffer->allocation);
    else if (buffer->allocation.memory)
        context->vk.FreeMemory(host->device, buffer->allocation.memory, host->host_allocator);
    vks_host_free(host, buffer);
}

static VkMappedMemoryRange whole_atoms(const vks_context *context, const vks_buffer *buffer,
                                       VkDeviceSize offset, VkDeviceSize size) {
    const VkDeviceSize atom = context->properties.limits.nonCoherentAtomSize;
    const VkDeviceSize start = offset / atom * atom;
    return (VkMappedMemoryRange){.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                 .memory = buffer->allocation.memory,
                                 .offset = buffer->allocation.offset + start,
                                 .size = vks_round_up(offset + size, atom) - start};
}

vks_status vks_buffer_flush(const vks_buffer *buffer, VkDeviceSize offset, VkDeviceSize size,
                            vks_error *error) {
    VKS_REQUIRE(error, buffer);
    VKS_REQUIRE(error, buffer->mapped);
    if (offset > buffer->range.range || size > buffer->range.range - offset)
        return VKS_INVALID(error, "%llu bytes from offset %llu reach past the buffer's %llu",
                           (unsigned long long)size, (unsigned long long)offset,
                           (unsigned long long)buffer->range.range);
    if (buffer->properties & COHERENT || size == 0)
        return VKS_OK;
    vks_context *context = buffer->context;
    const VkMappedMemoryRange range = whole_atoms(context, buffer, offset, size);
    return vks_check_vulkan(context,
                            context->vk.FlushMappedMemoryRanges(context->host.device, 1, &range),
                            "vkFlushMappedMemoryRanges", error);
}

vks_status vks_buffer_invalidate(const vks_buffer *buffer, vks_error *error) {
    VKS_REQUIRE(error, buffer);
    VKS_REQUIRE(error, buffer->mapped);
    if (buffer->properties & COHERENT)
        return VKS_OK;
    vks_context *context = buffer->context;
    const VkMappedMemoryRange range = whole_atoms(context, buffer, 0, buffer->allocated_size);
    return vks_check_vulkan(
        context, context->vk.InvalidateMappedMemoryRanges(context->host.device, 1, &range),
        "vkInvalidateMappedMemoryRanges", error);
}
