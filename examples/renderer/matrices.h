/* What a renderer enables for VKS_FAST_MATRICES_NV. vksight also works without it. */
#ifndef RENDERER_MATRICES_H
#define RENDERER_MATRICES_H

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

enum { MATRIX_EXTENSIONS = 3 };

/* It points into itself, so it must not move. */
typedef struct matrix_features {
    VkPhysicalDeviceCooperativeMatrixFeaturesNV matrices; /* The start of the chain. */
    VkPhysicalDeviceShaderFloat16Int8FeaturesKHR halves;
    VkPhysicalDeviceVulkanMemoryModelFeaturesKHR memory_model;
} matrix_features;

/* Returns whether the device has them, and then sets the features and MATRIX_EXTENSIONS names. The
 * instance must be of Vulkan 1.1 or later. */
bool find_matrices(VkPhysicalDevice device, matrix_features *features, const char **extensions);

#endif
