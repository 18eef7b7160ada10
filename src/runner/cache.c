/* A pipeline cache that is safe to store. Drivers may crash on damaged or foreign data, so a
 * checksum over the driver's identity and the data comes first. */
#include "runner/runner.h"

#include <string.h>

typedef uint64_t checksum;

/* A step of FNV-1a. */
static checksum add(checksum sum, uint32_t value) {
    return (sum ^ value) * 0x100000001b3u;
}

static checksum add_bytes(checksum sum, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        sum = add(sum, bytes[i]);
    return sum;
}

static checksum sum_cache(const vks_runner *runner, const void *data, size_t size) {
    const VkPhysicalDeviceProperties *device = &runner->choice.info.properties;
    const uint32_t identity[] = {device->vendorID, device->deviceID, device->driverVersion,
                                 sizeof(void *)};
    checksum sum = 0xcbf29ce484222325u;
    for (size_t i = 0; i < VKS_COUNT(identity); i++)
        sum = add(sum, identity[i]);
    return add_bytes(add_bytes(sum, device->pipelineCacheUUID, VK_UUID_SIZE), data, size);
}

static vks_status create_cache(const vks_runner *runner, const void *data, size_t size,
                               VkPipelineCache *cache, vks_error *error) {
    const VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                            .initialDataSize = size,
                                            .pInitialData = data};
    VkPipelineCache created = VK_NULL_HANDLE;
    VKS_TRY(VKS_CALL(runner, error, CreatePipelineCache, runner->device, &info, NULL, &created));
    *cache = created;
    return VKS_OK;
}

vks_status vks_open_pipeline_cache(vks_runner *runner, vks_error *error) {
    return create_cache(runner, NULL, 0, &runner->pipeline_cache, error);
}

static bool is_intact(const vks_runner *runner, const char *bytes, size_t size) {
    if (size <= sizeof(checksum))
        return false;
    const checksum sum = sum_cache(runner, bytes + sizeof sum, size - sizeof sum);
    return memcmp(&sum, bytes, sizeof sum) == 0;
}

vks_status vks_runner_load_pipeline_cache(vks_runner *runner, const void *bytes, size_t size,
                                          vks_error *error) {
    VKS_REQUIRE(error, runner);
    VKS_REQUIRE(error, bytes);
    if (!is_intact(runner, bytes, size))
        return VKS_FAIL(error, VKS_BAD_FILE,
                        "the pipeline cache is damaged or from another driver");
    VkPipelineCache stored = VK_NULL_HANDLE;
    VKS_TRY(create_cache(runner, (const char *)bytes + sizeof(checksum), size - sizeof(checksum),
                         &stored, error));
    const vks_status status = VKS_CALL(runner, error, MergePipelineCaches, runner->device,
                                       runner->pipeline_cache, 1, &stored);
    runner->DestroyPipelineCache(runner->device, stored, NULL);
    return status;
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
