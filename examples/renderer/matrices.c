#include "matrices.h"

#include "gpu.h"

#include <stdlib.h>
#include <string.h>

static bool has_extension(VkPhysicalDevice device, const char *name) {
    uint32_t count = 0;
    CHECK(vkEnumerateDeviceExtensionProperties(device, NULL, &count, NULL));
    VkExtensionProperties *list = calloc(count + 1, sizeof *list);
    if (!list)
        fail("out of memory");
    CHECK(vkEnumerateDeviceExtensionProperties(device, NULL, &count, list));
    bool found = false;
    for (uint32_t i = 0; i < count; i++)
        found = found || strcmp(list[i].extensionName, name) == 0;
    free(list);
    return found;
}

bool find_matrices(VkPhysicalDevice device, matrix_features *features, const char **extensions) {
    extensions[0] = VK_NV_COOPERATIVE_MATRIX_EXTENSION_NAME;
    extensions[1] = VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME;
    extensions[2] = VK_KHR_VULKAN_MEMORY_MODEL_EXTENSION_NAME;
    for (int i = 0; i < MATRIX_EXTENSIONS; i++)
        if (!has_extension(device, extensions[i]))
            return false;
    *features = (matrix_features){
        .matrices = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_NV,
                     .pNext = &features->halves},
        .halves = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES_KHR,
                   .pNext = &features->memory_model},
        .memory_model = {.sType =
                             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES_KHR}};
    VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &features->matrices};
    vkGetPhysicalDeviceFeatures2(device, &all);
    /* This one would need robustBufferAccess. */
    features->matrices.cooperativeMatrixRobustBufferAccess = VK_FALSE;
    return features->matrices.cooperativeMatrix && features->halves.shaderFloat16 &&
           features->memory_model.vulkanMemoryModel &&
           features->memory_model.vulkanMemoryModelDeviceScope;
}
