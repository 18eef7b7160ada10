#include "gpu/context.h"

#include "base/numbers.h"
#include "gpu/pipeline.h"

enum { AMD = 0x1002, NVIDIA = 0x10de, INTEL = 0x8086, ARM = 0x13b5, QUALCOMM = 0x5143 };

/* Watchdogs strike after 2 s. At their peak rates, these take 0.2 s on a Mali-G52 with two cores
 * and 0.75 s on a GeForce GT 710. */
#define SMALL_GPU_WORK (1ull << 33)
#define DISCRETE_GPU_WORK (1ull << 37)

static const vks_limits portable_floor = {.invocations = 128,
                                          .shared_bytes = 16384,
                                          .binding_bytes = 1u << 27,
                                          .registers = 64,
                                          .few_registers = true,
                                          .most_work = SMALL_GPU_WORK};

/* Shaders address buffers with 32-bit byte offsets, which some compilers treat as signed. */
static const uint32_t largest_binding = (1u << 31) - 256;

void vks_context_defaults(vks_context_desc *desc, size_t size) {
    const vks_context_desc defaults = {0};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status read_desc(const vks_context_desc *given, vks_context_desc *desc,
                            vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_context_desc, portable_floor);
    VKS_TRY(vks_read_desc(&type, given, desc, error));
    VKS_REQUIRE(error, desc->instance);
    VKS_REQUIRE(error, desc->physical_device);
    VKS_REQUIRE(error, desc->device);
    VKS_REQUIRE(error, desc->get_instance_proc_addr);
    if (!desc->allocate_memory != !desc->free_memory)
        return VKS_INVALID(error, "allocate_memory and free_memory must be given together");
    if (desc->host_allocator) {
        VKS_REQUIRE(error, desc->host_allocator->pfnAllocation);
        VKS_REQUIRE(error, desc->host_allocator->pfnReallocation);
        VKS_REQUIRE(error, desc->host_allocator->pfnFree);
    }
    return VKS_OK;
}

static bool has_few_registers(const VkPhysicalDeviceProperties *device) {
    return device->deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU && device->vendorID != AMD &&
           device->vendorID != NVIDIA;
}

/* Mesa 22 gives a lane of RDNA 3 only 128. Mali has 64, and stands for the GPUs that we cannot
 * compile for. */
static uint32_t count_registers(const VkPhysicalDeviceProperties *device) {
    if (device->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU || device->vendorID == NVIDIA)
        return 255;
    return device->vendorID == AMD || device->vendorID == INTEL || device->vendorID == QUALCOMM
               ? 128
               : portable_floor.registers;
}

/* A software device has no watchdog. */
static uint64_t choose_most_work(VkPhysicalDeviceType type) {
    return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU || type == VK_PHYSICAL_DEVICE_TYPE_CPU
               ? DISCRETE_GPU_WORK
               : SMALL_GPU_WORK;
}

static vks_limits choose_limits(const VkPhysicalDeviceProperties *device, bool use_floor) {
    if (use_floor)
        return portable_floor;
    const VkPhysicalDeviceLimits *limits = &device->limits;
    const uint32_t binding_bytes = vks_min(limits->maxStorageBufferRange, largest_binding);
    return (vks_limits){.invocations = vks_min(limits->maxComputeWorkGroupInvocations,
                                               limits->maxComputeWorkGroupSize[0]),
                        .shared_bytes = limits->maxComputeSharedMemorySize,
                        .binding_bytes = binding_bytes,
                        .cpu = device->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
                               limits->maxTexelBufferElements >= binding_bytes,
                        .registers = count_registers(device),
                        .few_registers = has_few_registers(device),
                        .most_work = choose_most_work(device->deviceType)};
}

/* Screening binds a fifth storage buffer. The matrices' kernel needs a large workgroup, and
 * subgroups of 32, which all of NVIDIA's GPUs have. */
static uint32_t choose_fast_paths(const VkPhysicalDeviceProperties *device,
                                  const vks_context_desc *desc) {
    uint32_t usable = 0;
    if (device->limits.maxPerStageDescriptorStorageBuffers >= 5)
        usable |= VKS_FAST_DOT_PRODUCT;
    if (device->vendorID == NVIDIA && !desc->portable_floor)
        usable |= VKS_FAST_MATRICES_NV;
    return (uint32_t)desc->fast_paths & usable;
}

/* Older drivers ignore a workgroup size that is a specialization constant, and Adreno's also fail
 * on two blocks with one binding. The versions are those of ncnn's gpu.cpp. */
static void warn_of_old_driver(const vks_context *context) {
    const VkPhysicalDeviceProperties *device = &context->properties;
    const uint32_t least_patch = device->vendorID == ARM        ? 66
                                 : device->vendorID == QUALCOMM ? 49
                                                                : 0;
    if (device->apiVersion < VK_MAKE_API_VERSION(0, 1, 0, least_patch))
        vks_log(
            context, VKS_LOG_WARNING,
            "the driver of %.80s has Vulkan 1.0.%u; those before 1.0.%u are known to give wrong "
            "results, so update it, or run the self-test",
            device->deviceName, VK_API_VERSION_PATCH(device->apiVersion), least_patch);
}

vks_status vks_context_create(const vks_context_desc *desc, vks_context **context,
                              vks_error *error) {
    VKS_REQUIRE(error, context);
    *context = NULL;
    vks_context_desc whole;
    VKS_TRY(read_desc(desc, &whole, error));
    desc = &whole;
    vks_functions functions = {0};
    VKS_TRY(vks_load_functions(desc, &functions, error));
    vks_context *created = vks_host_allocate(desc, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);

    created->host = *desc;
    if (desc->host_allocator) {
        created->host_allocator = *desc->host_allocator;
        created->host.host_allocator = &created->host_allocator;
    }
    created->vk = functions;
    functions.GetPhysicalDeviceProperties(desc->physical_device, &created->properties);
    functions.GetPhysicalDeviceMemoryProperties(desc->physical_device, &created->memory);
    created->limits = choose_limits(&created->properties, desc->portable_floor);
    const uint32_t fast_paths = choose_fast_paths(&created->properties, desc);
    created->limits.dot_product = fast_paths & VKS_FAST_DOT_PRODUCT;
    created->limits.matrices = fast_paths & VKS_FAST_MATRICES_NV;
    created->info = (vks_context_info){.struct_size = sizeof created->info,
                                       .invocations = created->limits.invocations,
                                       .shared_bytes = created->limits.shared_bytes,
                                       .binding_bytes = created->limits.binding_bytes,
                                       .fast_paths = fast_paths,
                                       .portable_floor = desc->portable_floor,
                                       .cpu_kernels = created->limits.cpu};
    atomic_init(&created->pipelines, NULL);
    atomic_init(&created->lost, false);
    warn_of_old_driver(created);
    *context = created;
    return VKS_OK;
}

vks_status vks_context_open(VkInstance instance, VkPhysicalDevice physical_device, VkDevice device,
                            PFN_vkGetInstanceProcAddr get_instance_proc_addr, uint64_t fast_paths,
                            vks_context **context, vks_error *error) {
    const vks_context_desc desc = {.struct_size = sizeof desc,
                                   .instance = instance,
                                   .physical_device = physical_device,
                                   .device = device,
                                   .get_instance_proc_addr = get_instance_proc_addr,
                                   .fast_paths = fast_paths};
    return vks_context_create(&desc, context, error);
}

void vks_context_mark_lost(vks_context *context) {
    if (context)
        atomic_store(&context->lost, true);
}

vks_status vks_context_check(const vks_context *context, vks_error *error) {
    VKS_REQUIRE(error, context);
    if (atomic_load(&context->lost))
        return VKS_FAIL(
            error, VKS_DEVICE_LOST,
            "the device is lost; destroy the context and all that was made on it, and start again");
    return VKS_OK;
}

const vks_context_info *vks_context_get_info(const vks_context *context) {
    return context ? &context->info : NULL;
}

void vks_context_destroy(vks_context *context) {
    if (!context)
        return;
    vks_destroy_pipelines(context);
    vks_host_free(&context->host, context);
}
