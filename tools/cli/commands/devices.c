#include "support/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <vksight/runner.h>

static const char *type_name(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return "discrete GPU";
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return "integrated GPU";
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return "virtual GPU";
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return "CPU";
    default:
        return "other";
    }
}

static void print_device(const vks_device_info *device) {
    const VkPhysicalDeviceProperties *properties = &device->properties;
    printf("%u\t%s\t%s\t%llu MiB\tVulkan %u.%u\t%s\n", device->index, properties->deviceName,
           type_name(properties->deviceType), (unsigned long long)(device->memory >> 20),
           VK_API_VERSION_MAJOR(properties->apiVersion),
           VK_API_VERSION_MINOR(properties->apiVersion), device->driver);
}

static cli_exit run(int argc, char **argv) {
    enum { CAPACITY = 256 };
    cli_parser parser = {.command = &cli_devices_command};
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    if (parser.operand_count)
        return cli_usage_error(parser.command, "unexpected argument '%s'", parser.operands[0]);
    vks_device_info *devices = calloc(CAPACITY, sizeof *devices);
    if (!devices)
        return cli_out_of_memory();
    uint32_t count = 0;
    vks_error error = {.message = "no Vulkan device can compute"};
    const bool found = vks_list_devices(devices, CAPACITY, &count, &error) == VKS_OK && count;
    for (uint32_t i = 0; found && i < count && i < CAPACITY; i++)
        print_device(&devices[i]);
    free(devices);
    if (!found)
        cli_report("%s", error.message);
    return found ? CLI_OK : CLI_NO_DEVICE;
}

const cli_command cli_devices_command = {
    .name = "devices",
    .summary = "list the Vulkan devices",
    .synopsis = "",
    .description =
        "Lists the Vulkan devices, one a line, with tabs between index, name, type, memory,\n"
        "Vulkan version and driver. Other commands take the index or part of the name as "
        "--device.\n",
    .examples = "  vksight devices\n"
                "  vksight detect --device llvmpipe photo.jpg\n",
    .run = run};
