/* A pipeline cache that is safe to store. Drivers may crash on damaged or foreign data, so a
 * checksum over the driver's identity and the data comes first. */
#include "runner/runner.h"

#include <string.h>

typedef uint64_t checksum;

/* FNV-1a. */
static checksum add_bytes(checksum sum, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return sum;
}

static checksum sum_cache(const vks_runner *runner, const void *data, size_t size) {
    const VkPhysicalDeviceProperties *device = &runner->choice.info.properties;
    const uint32_t identity[] = {device->vendorID, device->deviceID, device->driverVersion,
                                 sizeof(void *)};
    const checksum sum = add_bytes(0xcbf29ce484222325u, identity, sizeof identity);
    return add_bytes(add_bytes(sum, device->pipelineCacheUUID, VK_UUID_SIZE), data, size);
}

vks_status vks_open_pipeline_cache(vks_runner *runner, const vks_runner_desc *desc,
                                   vks_error *error) {
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    if (desc->pipeline_cache && desc->pipeline_cache_size > sizeof(checksum)) {
        const char *data = (const char *)desc->pipeline_cache + sizeof(checksum);
        const size_t size = desc->pipeline_cache_size - sizeof(checksum);
        const checksum sum = sum_cache(runner, data, size);
        if (memcmp(&sum, desc->pipeline_cache, sizeof sum) == 0) {
            info.pInitialData = data;
            info.initialDataSize = size;
        }
    }
    VkPipelineCache cache = VK_NULL_HANDLE;
    VKS_TRY(VKS_CALL(runner, error, CreatePipelineCache, runner->device, &info, NULL, &cache));
    runner->pipeline_cache = cache;
    return VKS_OK;
}

vks_status vks_runner_get_pipeline_cache(const vks_runner *runner, void *bytes, size_t *size,
                                         vks_error *error) {
    VKS_REQUIRE(error, runner);
    VKS_REQUIRE(error, size);
    size_t needed = 0;
    VKS_TRY(VKS_CALL(runner, error, GetPipelineCacheData, runner->device, runner->pipeline_cache,
                     &needed, NULL));
    if (bytes && *size < needed + sizeof(checksum))
        return VKS_INVALID(error, "size is %zu; the cache needs %zu", *size,
                           needed + sizeof(checksum));
    if (bytes) {
        char *data = (char *)bytes + sizeof(checksum);
        VKS_TRY(VKS_CALL(runner, error, GetPipelineCacheData, runner->device,
                         runner->pipeline_cache, &needed, data));
        const checksum sum = sum_cache(runner, data, needed);
        memcpy(bytes, &sum, sizeof sum);
    }
    *size = needed + sizeof(checksum);
    return VKS_OK;
}
