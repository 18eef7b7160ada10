/* Everything that goes back to the host: its allocator, its log, debug names and failures. */
#include "gpu/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HOST_ALIGNMENT = 16 };

void *vks_host_allocate(const vks_context_desc *host, size_t size) {
    const VkAllocationCallbacks *allocator = host->host_allocator;
    size = size ? size : 1;
    if (!allocator)
        return calloc(1, size);
    void *memory = allocator->pfnAllocation(allocator->pUserData, size, HOST_ALIGNMENT,
                                            VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
    return memory ? memset(memory, 0, size) : NULL;
}

void vks_host_free(const vks_context_desc *host, void *memory) {
    if (!host->host_allocator)
        free(memory);
    else if (memory)
        host->host_allocator->pfnFree(host->host_allocator->pUserData, memory);
}

void vks_log(const vks_context *context, vks_log_level level, const char *format, ...) {
    if (!context->host.log)
        return;
    char message[sizeof(vks_error)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    context->host.log(context->host.user, level, message);
}

vks_status vks_report(const vks_context *context, vks_status status, const vks_error *failure,
                      vks_error *error) {
    if (status == VKS_OK)
        return VKS_OK;
    vks_log(context, VKS_LOG_ERROR, "%s", failure->message);
    return VKS_FAIL(error, status, "%s", failure->message);
}

void vks_name_object(const vks_context *context, VkObjectType type, uint64_t handle,
                     const char *name) {
    if (!context->vk.SetDebugUtilsObjectNameEXT)
        return;
    char text[96];
    (void)snprintf(text, sizeof text, "vksight %s", name);
    const VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = handle,
        .pObjectName = text};
    /* A missing name is no reason to fail. */
    (void)context->vk.SetDebugUtilsObjectNameEXT(context->host.device, &info);
}
