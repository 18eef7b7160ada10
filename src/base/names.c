#include <vksight/base.h>

#define QUOTE(value) #value
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *vks_version(void) {
    return VERSION_TEXT(VKS_VERSION_MAJOR, VKS_VERSION_MINOR, VKS_VERSION_PATCH);
}

const char *vks_status_name(vks_status status) {
    switch (status) {
    case VKS_OK:
        return "success";
    case VKS_INVALID_ARGUMENT:
        return "invalid argument";
    case VKS_UNSUPPORTED:
        return "unsupported";
    case VKS_BAD_FILE:
        return "bad file";
    case VKS_OUT_OF_MEMORY:
        return "out of memory";
    case VKS_DEVICE_LOST:
        return "device lost";
    case VKS_NO_DEVICE:
        return "no usable device";
    case VKS_VULKAN_ERROR:
        return "Vulkan error";
    case VKS_CANCELLED:
        return "cancelled";
    }
    return "unknown status";
}
