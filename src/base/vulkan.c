#include "base/vulkan.h"

#include "base/error.h"

vks_status vks_check_vulkan(vks_context *context, VkResult result, const char *call,
                            vks_error *error) {
    switch (result) {
    case VK_SUCCESS:
        return VKS_OK;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_MEMORY_MAP_FAILED:
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "%s ran out of host memory", call);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "%s ran out of device memory", call);
    case VK_ERROR_DEVICE_LOST:
        vks_context_mark_lost(context);
        return VKS_FAIL(error, VKS_DEVICE_LOST, "%s reported that the device is lost", call);
    default:
        return VKS_FAIL(error, VKS_VULKAN_ERROR, "%s failed with VkResult %d", call, result);
    }
}
