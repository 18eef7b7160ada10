/* The runner's Vulkan instance, and the devices that it offers. */
#ifndef VKS_RUNNER_INSTANCE_H
#define VKS_RUNNER_INSTANCE_H

#include "base/desc.h"
#include "base/vulkan.h"

#include <vksight/runner.h>

#define VKS_MAX_DEVICES 64

#define VKS_RUNNER_INSTANCE_FUNCTIONS(X)                                                           \
    X(CreateDevice)                                                                                \
    X(DestroyInstance)                                                                             \
    X(EnumerateDeviceExtensionProperties)                                                          \
    X(EnumeratePhysicalDevices)                                                                    \
    X(GetDeviceProcAddr)                                                                           \
    X(GetPhysicalDeviceMemoryProperties)                                                           \
    X(GetPhysicalDeviceProperties)                                                                 \
    X(GetPhysicalDeviceQueueFamilyProperties)                                                      \
    /* NULL without their extensions. */                                                           \
    X(CreateDebugUtilsMessengerEXT)                                                                \
    X(DestroyDebugUtilsMessengerEXT)                                                               \
    X(GetPhysicalDeviceCooperativeMatrixPropertiesNV)                                              \
    X(GetPhysicalDeviceFeatures2KHR)                                                               \
    X(GetPhysicalDeviceProperties2KHR)

typedef struct vks_instance {
    PFN_vkGetInstanceProcAddr get_proc_addr;
    VkInstance handle;
    uint32_t version; /* Of Vulkan, that it was created for. */
    VkDebugUtilsMessengerEXT messenger;
    bool debug_utils;
    vks_log_callback log;
    void *user;
    VKS_RUNNER_INSTANCE_FUNCTIONS(VKS_DECLARE_FUNCTION)
} vks_instance;

typedef struct vks_device_choice {
    VkPhysicalDevice handle;
    vks_device_info info;
    uint32_t compute_family;
    uint32_t transfer_family; /* A copy engine of its own, or else the compute family. */
    uint32_t timestamp_bits;
} vks_device_choice;

/* The instance must stay at its address, and be destroyed after a failure too. */
vks_status vks_instance_create(const vks_runner_desc *desc, vks_instance *instance,
                               vks_error *error);
void vks_instance_destroy(vks_instance *instance);

/* `wanted` is the `device` of a vks_runner_desc. */
vks_status vks_choose_device(const vks_instance *instance, const char *wanted,
                             vks_device_choice *choice, vks_error *error);

vks_status vks_find_device_extension(const vks_instance *instance, VkPhysicalDevice device,
                                     const char *name, bool *found, vks_error *error);

bool vks_lists_extension(const VkExtensionProperties *list, uint32_t count, const char *name);

#define VKS_NO_DRIVER(error)                                                                       \
    VKS_FAIL(error, VKS_NO_DEVICE,                                                                 \
             "no Vulkan driver offers a device. Install your GPU's driver, or on Debian and "      \
             "Ubuntu mesa-vulkan-drivers, which covers AMD and Intel and also runs without a GPU")

#endif
