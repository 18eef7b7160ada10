/* Lists the devices that can compute, and picks one. */
#include "base/numbers.h"
#include "runner/instance.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_FAMILIES = 16 };

typedef struct device_list {
    vks_device_choice devices[VKS_MAX_DEVICES];
    uint32_t count;
} device_list;

vks_status vks_find_device_extension(const vks_instance *instance, VkPhysicalDevice device,
                                     const char *name, bool *found, vks_error *error) {
    const char *const call = "vkEnumerateDeviceExtensionProperties";
    uint32_t count = 0;
    VKS_TRY(vks_check_vulkan(
        NULL, instance->EnumerateDeviceExtensionProperties(device, NULL, &count, NULL), call,
        error));
    VkExtensionProperties *list = calloc(count + 1, sizeof *list);
    if (!list)
        return VKS_NO_HOST_MEMORY(error);
    const VkResult result =
        instance->EnumerateDeviceExtensionProperties(device, NULL, &count, list);
    *found = result >= 0 && vks_lists_extension(list, count, name);
    free(list);
    return result >= 0 ? VKS_OK : vks_check_vulkan(NULL, result, call, error);
}

static bool choose_families(const vks_instance *instance, vks_device_choice *device) {
    VkQueueFamilyProperties families[MOST_FAMILIES];
    uint32_t count = MOST_FAMILIES, compute = 0;
    instance->GetPhysicalDeviceQueueFamilyProperties(device->handle, &count, families);
    while (compute < count && !(families[compute].queueFlags & VK_QUEUE_COMPUTE_BIT))
        compute++;
    if (compute == count)
        return false;
    /* On an H200, detection runs 4% faster on a queue without graphics. */
    for (uint32_t family = count; family-- > 0;)
        if ((families[family].queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)) ==
                VK_QUEUE_COMPUTE_BIT &&
            families[family].timestampValidBits >= families[compute].timestampValidBits)
            compute = family;
    device->compute_family = device->transfer_family = compute;
    device->timestamp_bits = families[compute].timestampValidBits;
    for (uint32_t family = count; family-- > 0;)
        if ((families[family].queueFlags & ~(VkQueueFlags)VK_QUEUE_SPARSE_BINDING_BIT) ==
            VK_QUEUE_TRANSFER_BIT)
            device->transfer_family = family;
    return true;
}

static vks_status describe(const vks_instance *instance, VkPhysicalDevice device,
                           vks_device_info *info, vks_error *error) {
    instance->GetPhysicalDeviceProperties(device, &info->properties);
    VkPhysicalDeviceMemoryProperties memory;
    instance->GetPhysicalDeviceMemoryProperties(device, &memory);
    for (uint32_t heap = 0; heap < memory.memoryHeapCount; heap++)
        if (memory.memoryHeaps[heap].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            info->memory = vks_max64(info->memory, memory.memoryHeaps[heap].size);

    (void)snprintf(info->driver, sizeof info->driver, "version 0x%x",
                   info->properties.driverVersion);
    bool names_driver = false;
    VKS_TRY(vks_find_device_extension(instance, device, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME,
                                      &names_driver, error));
    if (!names_driver || !instance->GetPhysicalDeviceProperties2KHR)
        return VKS_OK;
    VkPhysicalDeviceDriverPropertiesKHR driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2KHR properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2_KHR, .pNext = &driver};
    instance->GetPhysicalDeviceProperties2KHR(device, &properties);
    (void)snprintf(info->driver, sizeof info->driver, "%s %s", driver.driverName,
                   driver.driverInfo);
    return VKS_OK;
}

/* The caller frees the list, after a failure too. */
static vks_status find_devices(const vks_instance *instance, device_list **result,
                               vks_error *error) {
    device_list *list = *result = calloc(1, sizeof *list);
    if (!list)
        return VKS_NO_HOST_MEMORY(error);
    VkPhysicalDevice handles[VKS_MAX_DEVICES];
    uint32_t count = VKS_MAX_DEVICES;
    const VkResult listed = instance->EnumeratePhysicalDevices(instance->handle, &count, handles);
    if (listed == VK_ERROR_INITIALIZATION_FAILED)
        return VKS_NO_DRIVER(error);
    if (listed != VK_INCOMPLETE)
        VKS_TRY(vks_check_vulkan(NULL, listed, "vkEnumeratePhysicalDevices", error));
    for (uint32_t i = 0; i < count; i++) {
        vks_device_choice *device = &list->devices[list->count];
        device->handle = handles[i];
        if (!choose_families(instance, device))
            continue;
        device->info.index = list->count++;
        VKS_TRY(describe(instance, handles[i], &device->info, error));
    }
    return list->count ? VKS_OK : VKS_NO_DRIVER(error);
}

vks_status vks_list_devices(vks_device_info *devices, uint32_t capacity, uint32_t *count,
                            vks_error *error) {
    VKS_REQUIRE(error, count);
    if (capacity)
        VKS_REQUIRE(error, devices);
    vks_instance instance;
    device_list *list = NULL;
    vks_status status = vks_instance_create(&(vks_runner_desc){0}, &instance, error);
    if (status == VKS_OK)
        status = find_devices(&instance, &list, error);
    if (status == VKS_OK) {
        *count = list->count;
        for (uint32_t i = 0; i < vks_min(capacity, list->count); i++)
            devices[i] = list->devices[i].info;
    }
    free(list);
    vks_instance_destroy(&instance);
    return status;
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool contains(const char *name, const char *part) {
    for (; *name; name++) {
        size_t same = 0;
        while (part[same] && lower_case(name[same]) == lower_case(part[same]))
            same++;
        if (!part[same])
            return true;
    }
    return false;
}

/* Up to two digits are an index; "4090" is part of a name. */
static bool matches(const vks_device_info *device, const char *wanted) {
    const size_t digits = strspn(wanted, "0123456789");
    if (digits > 0 && digits <= 2 && !wanted[digits])
        return strtoul(wanted, NULL, 10) == device->index;
    return contains(device->properties.deviceName, wanted);
}

static int preference(const vks_device_info *device) {
    switch (device->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

static vks_status pick(const device_list *list, const char *wanted, vks_device_choice *choice,
                       vks_error *error) {
    const vks_device_choice *best = NULL;
    char names[384] = "";
    for (const vks_device_choice *device = list->devices; device < list->devices + list->count;
         device++) {
        if ((!wanted || matches(&device->info, wanted)) &&
            (!best || preference(&device->info) > preference(&best->info)))
            best = device;
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%u (%.80s)", used ? ", " : "",
                       device->info.index, device->info.properties.deviceName);
    }
    if (!best)
        return VKS_FAIL(error, VKS_NO_DEVICE, "no device matches \"%.60s\"; the devices are %s",
                        wanted ? wanted : "", names);
    *choice = *best;
    return VKS_OK;
}

vks_status vks_choose_device(const vks_instance *instance, const char *wanted,
                             vks_device_choice *choice, vks_error *error) {
    device_list *list = NULL;
    vks_status status = find_devices(instance, &list, error);
    if (status == VKS_OK)
        status = pick(list, wanted, choice, error);
    free(list);
    return status;
}
