/* The optional features of the runner's device. */
#ifndef VKS_RUNNER_FAST_PATHS_H
#define VKS_RUNNER_FAST_PATHS_H

#include "runner/instance.h"

#define VKS_MOST_FAST_EXTENSIONS 4

/* What vkCreateDevice takes for some fast paths. It points into itself, so it must not move. */
typedef struct vks_fast_features {
    void *chain;
    uint32_t extension_count;
    const char *extensions[VKS_MOST_FAST_EXTENSIONS + 1]; /* With room for one of the caller's. */
    VkPhysicalDeviceShaderIntegerDotProductFeaturesKHR dot_product;
    VkPhysicalDeviceCooperativeMatrixFeaturesNV matrices;
    VkPhysicalDeviceShaderFloat16Int8FeaturesKHR halves;
    VkPhysicalDeviceVulkanMemoryModelFeaturesKHR memory_model;
} vks_fast_features;

void vks_list_fast_features(uint32_t paths, vks_fast_features *features);

/* The vks_fast_path bits to enable, by the device and the description. */
vks_status vks_choose_fast_paths(const vks_instance *instance, const vks_device_choice *choice,
                                 const vks_runner_desc *desc, uint32_t *paths, vks_error *error);

#endif
