#include "runner/memory.h"

#include "base/numbers.h"
#include "runner/runner.h"

#include <stdlib.h>

/* Larger and more blocks save allocations, and hold memory that nothing uses. */
enum { MOST_HOST_BLOCK = 64 << 20, MOST_DEVICE_BLOCK = 256 << 20, LEAST_BLOCKS_IN_HEAP = 16 };
enum { EMPTY_BLOCKS_KEPT = 2 };

/* Vulkan maps memory with this alignment, and decoders' vector code counts on it. */
enum { MAPPED_ALIGNMENT = 64 };

typedef struct piece {
    struct piece *next;
    struct vks_memory_block *owner;
    VkDeviceSize offset, size;
} piece;

typedef struct vks_memory_block {
    struct vks_memory_block *next;
    VkDeviceMemory memory;
    VkDeviceSize size;
    uint32_t type;
    void *mapped;
    piece *pieces; /* Those in use, by offset. */
} block;

static bool is_visible(const vks_memory *memory, uint32_t type) {
    return memory->properties.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
}

static void destroy_block(const vks_runner *runner, block *old) {
    if (old->memory)
        runner->FreeMemory(runner->device, old->memory, NULL);
    free(old);
}

static void trim(vks_runner *runner, uint32_t type, uint32_t kept) {
    uint32_t empty = 0;
    for (const block *at = runner->memory.blocks[type]; at; at = at->next)
        empty += !at->pieces;
    /* The oldest go first: they are the smallest, or have proved too small. */
    for (block **link = &runner->memory.blocks[type]; *link && empty > kept;) {
        block *at = *link;
        if (at->pieces) {
            link = &at->next;
            continue;
        }
        *link = at->next;
        destroy_block(runner, at);
        empty--;
    }
}

static void free_empty_blocks(vks_runner *runner) {
    for (uint32_t type = 0; type < VK_MAX_MEMORY_TYPES; type++)
        trim(runner, type, 0);
}

static VkResult add_block(vks_runner *runner, uint32_t type, VkDeviceSize size) {
    block *added = calloc(1, sizeof *added);
    if (!added)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = size,
                                       .memoryTypeIndex = type};
    VkDeviceMemory handle = VK_NULL_HANDLE;
    VkResult result = runner->AllocateMemory(runner->device, &info, NULL, &handle);
    if (result == VK_SUCCESS)
        *added = (block){.memory = handle, .size = size, .type = type};
    if (result == VK_SUCCESS && is_visible(&runner->memory, type))
        result = runner->MapMemory(runner->device, handle, 0, VK_WHOLE_SIZE, 0, &added->mapped);
    if (result != VK_SUCCESS) {
        destroy_block(runner, added);
        return result;
    }
    block **link = &runner->memory.blocks[type];
    while (*link)
        link = &(*link)->next;
    *link = added;
    return VK_SUCCESS;
}

/* A new block doubles what the type has, so that one small job pays for no more than it uses. */
static VkDeviceSize growth(const vks_memory *memory, uint32_t type) {
    VkDeviceSize held = 0;
    for (const block *at = memory->blocks[type]; at; at = at->next)
        held += at->size;
    const uint32_t heap = memory->properties.memoryTypes[type].heapIndex;
    return vks_min64(
        vks_min64(held, is_visible(memory, type) ? MOST_HOST_BLOCK : MOST_DEVICE_BLOCK),
        memory->properties.memoryHeaps[heap].size / LEAST_BLOCKS_IN_HEAP);
}

static VkResult grow(vks_runner *runner, uint32_t type, VkDeviceSize needed) {
    if (!runner->memory.keepers)
        return add_block(runner, type, needed);
    const VkDeviceSize size = vks_max64(needed, growth(&runner->memory, type));
    if (add_block(runner, type, size) == VK_SUCCESS)
        return VK_SUCCESS;
    free_empty_blocks(runner);
    return add_block(runner, type, needed);
}

/* Takes the first gap that is large enough. */
static bool place(block *blocks, VkDeviceSize alignment, piece *added) {
    for (block *at = blocks; at; at = at->next) {
        VkDeviceSize start = 0;
        for (piece **link = &at->pieces;; link = &(*link)->next) {
            if (start + added->size <= (*link ? (*link)->offset : at->size)) {
                *added = (piece){*link, at, start, added->size};
                *link = added;
                return true;
            }
            if (!*link)
                break;
            start = vks_round_up((*link)->offset + (*link)->size, alignment);
        }
    }
    return false;
}

VkResult vks_allocate_memory(void *user, const VkMemoryRequirements *needs, uint32_t type,
                             vks_allocation *allocation) {
    vks_runner *runner = user;
    vks_memory *memory = &runner->memory;
    piece *added = calloc(1, sizeof *added);
    if (!added)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    added->size = needs->size;
    const VkDeviceSize alignment = vks_max64(needs->alignment, MAPPED_ALIGNMENT);
    VkResult result = VK_SUCCESS;
    vks_acquire(memory->lock);
    while (result == VK_SUCCESS && !place(memory->blocks[type], alignment, added))
        result = grow(runner, type, needs->size);
    vks_let_go(memory->lock);
    if (result != VK_SUCCESS) {
        free(added);
        return result;
    }
    char *mapped = added->owner->mapped;
    *allocation = (vks_allocation){added->owner->memory, added->offset,
                                   mapped ? mapped + added->offset : NULL, added};
    return VK_SUCCESS;
}

void vks_free_memory(void *user, const vks_allocation *allocation) {
    vks_runner *runner = user;
    piece *old = allocation->handle;
    vks_acquire(runner->memory.lock);
    piece **link = &old->owner->pieces;
    while (*link != old)
        link = &(*link)->next;
    *link = old->next;
    trim(runner, old->owner->type, runner->memory.keepers ? EMPTY_BLOCKS_KEPT : 0);
    vks_let_go(runner->memory.lock);
    free(old);
}

void vks_begin_keeping_memory(vks_runner *runner) {
    vks_acquire(runner->memory.lock);
    runner->memory.keepers++;
    vks_let_go(runner->memory.lock);
}

void vks_end_keeping_memory(vks_runner *runner) {
    vks_acquire(runner->memory.lock);
    if (--runner->memory.keepers == 0)
        free_empty_blocks(runner);
    vks_let_go(runner->memory.lock);
}
