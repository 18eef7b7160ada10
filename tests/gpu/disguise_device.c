/* Pretended devices and queues. The pretended transfer queue is the real queue of family 0. */
#include "gpu/disguise.h"

#include <stdio.h>
#include <string.h>

enum { TRANSFER_FAMILY = 1 };

disguise_state disguise;

static VkPhysicalDevice first_device;
static VkQueue queue_behind_transfer; /* Its address is the pretended queue's handle. */

static const pretended_device *pretended(VkPhysicalDevice device) {
    return disguise.devices ? (const pretended_device *)(void *)device : NULL;
}

VkPhysicalDevice disguise_real_device(VkPhysicalDevice device) {
    return disguise.devices ? first_device : device;
}

VkResult disguised_list_devices(VkInstance instance, uint32_t *count, VkPhysicalDevice *list) {
    if (!disguise.devices)
        return vk.EnumeratePhysicalDevices(instance, count, list);
    assert_true(vk.EnumeratePhysicalDevices(instance, &(uint32_t){1}, &first_device) >= 0);
    assert_true(*count >= disguise.device_count);
    *count = disguise.device_count;
    for (uint32_t i = 0; i < *count; i++)
        list[i] = (VkPhysicalDevice)(void *)&disguise.devices[i];
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL get_properties(VkPhysicalDevice device,
                                                 VkPhysicalDeviceProperties *properties) {
    vk.GetPhysicalDeviceProperties(disguise_real_device(device), properties);
    properties->driverVersion += disguise.driver_update;
    if (disguise.vendor) {
        properties->vendorID = disguise.vendor;
        properties->apiVersion = disguise.api_version;
    }
    if (disguise.type)
        properties->deviceType = disguise.type;
    if (disguise.memory[0].flags) {
        properties->limits.nonCoherentAtomSize = DISGUISE_ATOM;
        properties->limits.minStorageBufferOffsetAlignment = 256;
        properties->limits.minUniformBufferOffsetAlignment = 256;
    }
    if (pretended(device)) {
        properties->deviceType = pretended(device)->type;
        (void)snprintf(properties->deviceName, sizeof properties->deviceName, "%s",
                       pretended(device)->name);
    }
}

static VKAPI_ATTR void VKAPI_CALL get_families(VkPhysicalDevice device, uint32_t *count,
                                               VkQueueFamilyProperties *families) {
    vk.GetPhysicalDeviceQueueFamilyProperties(disguise_real_device(device), count, families);
    for (uint32_t i = 0; i < *count; i++) {
        if (disguise.no_timestamps)
            families[i].timestampValidBits = 0;
        if (pretended(device) && pretended(device)->cannot_compute)
            families[i].queueFlags = VK_QUEUE_TRANSFER_BIT;
    }
    if (disguise.type)
        *count = 1;
    if (disguise.transfer_queue) {
        families[TRANSFER_FAMILY] =
            (VkQueueFamilyProperties){.queueFlags = VK_QUEUE_TRANSFER_BIT, .queueCount = 1};
        *count = 2;
    }
}

VkResult disguised_create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkDevice *device) {
    VkDeviceCreateInfo real = *info;
    if (disguise.transfer_queue) {
        assert_int_equal(info->queueCreateInfoCount, 2);
        assert_int_equal(info->pQueueCreateInfos[1].queueFamilyIndex, TRANSFER_FAMILY);
        real.queueCreateInfoCount = 1;
    }
    return vk.CreateDevice(disguise_real_device(physical), &real, allocator, device);
}

static VKAPI_ATTR void VKAPI_CALL get_queue(VkDevice device, uint32_t family, uint32_t index,
                                            VkQueue *queue) {
    if (disguise.transfer_queue && family == TRANSFER_FAMILY) {
        vk.GetDeviceQueue(device, 0, index, &queue_behind_transfer);
        *queue = (VkQueue)(void *)&queue_behind_transfer;
    } else {
        vk.GetDeviceQueue(device, family, index, queue);
    }
}

static VkQueue real_queue(VkQueue queue) {
    return (void *)queue == &queue_behind_transfer ? queue_behind_transfer : queue;
}

VkResult disguised_submit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence) {
    disguise.submits++;
    disguise.transfer_submits += real_queue(queue) != queue;
    disguise.semaphore_waits += (int)info->waitSemaphoreCount;
    return vk.QueueSubmit(real_queue(queue), count, info, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_idle(VkQueue queue) {
    return vk.QueueWaitIdle(real_queue(queue));
}

VkResult disguised_create_command_pool(VkDevice device, const VkCommandPoolCreateInfo *info,
                                       const VkAllocationCallbacks *allocator,
                                       VkCommandPool *pool) {
    VkCommandPoolCreateInfo real = *info;
    if (disguise.transfer_queue)
        real.queueFamilyIndex = 0;
    return vk.CreateCommandPool(device, &real, allocator, pool);
}

VkResult disguised_create_buffer(VkDevice device, const VkBufferCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkBuffer *buffer) {
    const VkBufferUsageFlags uploaded =
        VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    VkBufferCreateInfo real = *info;
    if (disguise.transfer_queue) {
        disguise.unshared_copy_targets +=
            (info->usage & uploaded) == uploaded && info->sharingMode == VK_SHARING_MODE_EXCLUSIVE;
        real.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
    }
    return vk.CreateBuffer(device, &real, allocator, buffer);
}

PFN_vkVoidFunction disguise_function(const char *name, PFN_vkVoidFunction real) {
    static const named_function functions[] = {
        {"vkGetBufferMemoryRequirements", (PFN_vkVoidFunction)disguised_requirements},
        {"vkGetDeviceQueue", (PFN_vkVoidFunction)get_queue},
        {"vkGetPhysicalDeviceMemoryProperties", (PFN_vkVoidFunction)disguised_memory_types},
        {"vkGetPhysicalDeviceProperties", (PFN_vkVoidFunction)get_properties},
        {"vkGetPhysicalDeviceQueueFamilyProperties", (PFN_vkVoidFunction)get_families},
        {"vkQueueWaitIdle", (PFN_vkVoidFunction)wait_idle}};
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (strcmp(name, functions[i].name) == 0)
            return functions[i].function;
    /* Pretended devices have no extensions, so that their handles never reach the driver. */
    return disguise.devices && strstr(name, "vkGetPhysicalDevice") ? NULL : real;
}
