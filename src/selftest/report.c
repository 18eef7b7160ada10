#include "selftest/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 8 };

void vks_print_line(const vks_selftest_desc *desc, const char *format, ...) {
    if (!desc->print)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    desc->print(desc->user, line);
}

static void print_limits(const vks_selftest_desc *desc, const vks_runner *runner) {
    const VkPhysicalDeviceLimits *limits = &vks_runner_get_device(runner)->properties.limits;
    const vks_context_info *used = vks_context_get_info(vks_runner_get_context(runner));
    vks_print_line(desc, "limits   %u invocations, %u shared bytes, %u bytes in a binding,",
                   limits->maxComputeWorkGroupInvocations, limits->maxComputeSharedMemorySize,
                   limits->maxStorageBufferRange);
    vks_print_line(desc, "         %u storage buffers, %u push bytes, alignment %u, atom %u, %s",
                   limits->maxPerStageDescriptorStorageBuffers, limits->maxPushConstantsSize,
                   (unsigned)limits->minStorageBufferOffsetAlignment,
                   (unsigned)limits->nonCoherentAtomSize,
                   limits->timestampComputeAndGraphics ? "timestamps" : "no timestamps promised");
    vks_print_line(desc, "variant  %s: %u invocations, %u shared bytes%s%s",
                   used->portable_floor ? "portable floor"
                   : used->cpu_kernels  ? "tuned for a CPU"
                                        : "tuned for a GPU",
                   used->invocations, used->shared_bytes,
                   used->fast_paths & VKS_FAST_DOT_PRODUCT ? ", dot product" : "",
                   used->fast_paths & VKS_FAST_MATRICES_NV ? ", matrices" : "");
}

void vks_print_device(const vks_selftest_desc *desc, const vks_runner *runner) {
    const vks_device_info *device = vks_runner_get_device(runner);
    const VkPhysicalDeviceProperties *properties = &device->properties;
    vks_print_line(desc, "vksight  %s, %u-bit", vks_version(), (unsigned)sizeof(void *) * 8);
    vks_print_line(desc, "device   %s, vendor 0x%04x, id 0x%04x, %llu MiB", properties->deviceName,
                   properties->vendorID, properties->deviceID,
                   (unsigned long long)(device->memory >> 20));
    vks_print_line(desc, "driver   %s, version 0x%08x, Vulkan %u.%u.%u", device->driver,
                   properties->driverVersion, VK_VERSION_MAJOR(properties->apiVersion),
                   VK_VERSION_MINOR(properties->apiVersion),
                   VK_VERSION_PATCH(properties->apiVersion));
    print_limits(desc, runner);
}

void vks_print_kernels(const vks_selftest_desc *desc, const vks_trial *trial) {
    char names[LINE_WIDTH - INDENT + 1] = "";
    for (uint32_t i = 0; i < trial->kernel_count; i++) {
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, " %s", trial->kernels[i]);
        if (i + 1 == trial->kernel_count ||
            strlen(names) + 1 + strlen(trial->kernels[i + 1]) >= sizeof names) {
            vks_print_line(desc, "%*s%s", INDENT, "", names);
            names[0] = 0;
        }
    }
}
