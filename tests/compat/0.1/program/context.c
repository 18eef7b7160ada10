#include "host.h"

#include <malloc.h>
#include <stdlib.h>

enum { OUTPUT_OFFSET = HOST_BUFFER_SIZE / 2 };

/* What the context's callbacks have seen. */
typedef struct tally {
    VkDevice device;
    int host_allocations, allocations, frees, errors;
} tally;

static VKAPI_ATTR void *VKAPI_CALL allocate_host(void *user, size_t size, size_t alignment,
                                                 VkSystemAllocationScope scope) {
    (void)scope;
    ((tally *)user)->host_allocations++;
    return memalign(alignment, size);
}

static VKAPI_ATTR void *VKAPI_CALL reallocate_host(void *user, void *original, size_t size,
                                                   size_t alignment,
                                                   VkSystemAllocationScope scope) {
    (void)user;
    (void)scope;
    REQUIRE(alignment <= 2 * sizeof(size_t));
    return realloc(original, size);
}

static VKAPI_ATTR void VKAPI_CALL free_host(void *user, void *memory) {
    (void)user;
    free(memory);
}

static VkResult allocate_memory(void *user, const VkMemoryRequirements *requirements,
                                uint32_t memory_type, vks_allocation *allocation) {
    tally *seen = user;
    const VkDeviceSize offset = requirements->alignment;
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = offset + requirements->size,
                                       .memoryTypeIndex = memory_type};
    *allocation = (vks_allocation){.offset = offset, .handle = seen};
    REQUIRE(vkAllocateMemory(seen->device, &info, NULL, &allocation->memory) == VK_SUCCESS);
    seen->allocations++;
    return vkMapMemory(seen->device, allocation->memory, offset, VK_WHOLE_SIZE, 0,
                       &allocation->mapped);
}

static void free_memory(void *user, const vks_allocation *allocation) {
    tally *seen = user;
    REQUIRE(allocation->handle == seen);
    vkFreeMemory(seen->device, allocation->memory, NULL);
    seen->frees++;
}

static void count_error(void *user, vks_log_level level, const char *message) {
    REQUIRE(message);
    ((tally *)user)->errors += level == VKS_LOG_ERROR;
}

static vks_context *create_context(const host_device *host, const VkAllocationCallbacks *allocator,
                                   tally *seen) {
    DESCRIBE(vks_context_desc, desc, vks_context_defaults);
    desc->instance = host->instance;
    desc->physical_device = host->physical;
    desc->device = host->device;
    desc->get_instance_proc_addr = vkGetInstanceProcAddr;
    desc->host_allocator = allocator;
    desc->allocate_memory = allocate_memory;
    desc->free_memory = free_memory;
    desc->log = count_error;
    desc->user = seen;
    desc->pipeline_cache = host->cache;
    desc->debug_utils = desc->portable_floor = true;
    vks_context *context = NULL;
    CALL(vks_context_create(desc, &context, guarded_error()));
    release(desc);
    return context;
}

static vks_plan *create_detector(const host_device *host, vks_context *context, vks_frame frame) {
    DESCRIBE_HOG(desc, vks_hog_detect_defaults, NULL);
    desc->frame = frame;
    desc->part_count = 2;
    vks_plan *plan = NULL;
    CALL(vks_plan_create(context, &desc->base, &plan, guarded_error()));
    release(desc);
    const VkDescriptorBufferInfo output = {host->buffer, OUTPUT_OFFSET, OUTPUT_OFFSET};
    CALL(vks_plan_bind_output(plan, 0, 0, &output, guarded_error()));
    return plan;
}

static void show_boxes(const host_device *host, const vks_plan *plan, VkCommandBuffer commands) {
    memset(host->mapped + OUTPUT_OFFSET, 0, OUTPUT_OFFSET);
    host_submit(host, commands);
    show_content(&vks_plan_get_info(plan)->outputs[0], host->mapped + OUTPUT_OFFSET);
}

static void detect_in_buffer(const host_device *host, vks_context *context) {
    printf("\n# a buffer of the host's: whole, in parts, and timed\n");
    vks_plan *plan = create_detector(
        host, context, (vks_frame){.width = WIDTH, .height = HEIGHT, .format = VKS_FORMAT_GREY8});
    const VkDescriptorBufferInfo input = {host->buffer, 0, PIXELS};
    EXPECT(VKS_INVALID_ARGUMENT, vks_plan_bind_input(plan, 1, 0, &input, guarded_error()));
    CALL(vks_plan_bind_input(plan, 0, 0, &input, guarded_error()));

    VkCommandBuffer commands = host_begin(host);
    CALL(vks_plan_record(plan, 0, commands, guarded_error()));
    show_boxes(host, plan, commands);

    commands = host_begin(host);
    for (uint32_t part = 0; part < vks_plan_get_info(plan)->part_count; part++)
        CALL(vks_plan_record_part(plan, 0, part, commands, guarded_error()));
    show_boxes(host, plan, commands);

    commands = host_begin(host);
    REQUIRE(vks_plan_get_info(plan)->pass_count <= HOST_QUERIES);
    CALL(vks_plan_record_timed(plan, 0, commands, host->queries, 0, guarded_error()));
    show_boxes(host, plan, commands);
    vks_plan_destroy(plan);
}

static void detect_in_view_until_lost(const host_device *host, vks_context *context) {
    printf("\n# an image view of the host's\n");
    vks_plan *plan = create_detector(host, context,
                                     (vks_frame){.width = WIDTH,
                                                 .height = HEIGHT,
                                                 .format = VKS_FORMAT_IMAGE_VIEW,
                                                 .view_format = VK_FORMAT_R8_UNORM});
    const VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
    CALL(vks_plan_bind_view(plan, 0, 0, host->view, layout, guarded_error()));
    VkCommandBuffer commands = host_begin(host);
    CALL(vks_plan_record(plan, 0, commands, guarded_error()));
    show_boxes(host, plan, commands);

    vks_context_mark_lost(context);
    EXPECT(VKS_DEVICE_LOST, vks_plan_bind_view(plan, 0, 0, host->view, layout, guarded_error()));
    vks_plan_destroy(plan);
}

void use_own_device(void) {
    const host_device host = host_create();
    memcpy(host.mapped, grey_pixels[0], PIXELS);
    tally seen = {.device = host.device};
    const VkAllocationCallbacks allocator = {.pUserData = &seen,
                                             .pfnAllocation = allocate_host,
                                             .pfnReallocation = reallocate_host,
                                             .pfnFree = free_host};
    vks_context *context = create_context(&host, &allocator, &seen);
    detect_in_buffer(&host, context);
    detect_in_view_until_lost(&host, context);
    vks_context_destroy(context);
    REQUIRE(seen.host_allocations > 0 && seen.errors > 0);
    REQUIRE(seen.allocations > 0 && seen.frees == seen.allocations);
    host_destroy(&host);
}
