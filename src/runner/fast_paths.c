#include "runner/fast_paths.h"

#include "base/numbers.h"

enum { MOST_MATRIX_SHAPES = 64 };

void vks_list_fast_features(uint32_t paths, vks_fast_features *features) {
    *features = (vks_fast_features){0};
    if (paths & VKS_FAST_MATRICES_NV) {
        *features = (vks_fast_features){
            .chain = &features->matrices,
            .extension_count = 3,
            .extensions = {VK_NV_COOPERATIVE_MATRIX_EXTENSION_NAME,
                           VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME,
                           VK_KHR_VULKAN_MEMORY_MODEL_EXTENSION_NAME},
            .matrices = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_NV,
                         .pNext = &features->halves,
                         .cooperativeMatrix = VK_TRUE},
            .halves = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES_KHR,
                       .pNext = &features->memory_model,
                       .shaderFloat16 = VK_TRUE},
            .memory_model = {.sType =
                                 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES_KHR,
                             .vulkanMemoryModel = VK_TRUE,
                             .vulkanMemoryModelDeviceScope = VK_TRUE}};
    }
    if (paths & VKS_FAST_DOT_PRODUCT) {
        features->dot_product = (VkPhysicalDeviceShaderIntegerDotProductFeaturesKHR){
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES_KHR,
            .pNext = features->chain,
            .shaderIntegerDotProduct = VK_TRUE};
        features->chain = &features->dot_product;
        features->extensions[features->extension_count++] =
            VK_KHR_SHADER_INTEGER_DOT_PRODUCT_EXTENSION_NAME;
    }
}

/* Whether the device has all extensions and features of one path. */
static vks_status find_path(const vks_instance *instance, VkPhysicalDevice device, uint32_t path,
                            bool *present, vks_error *error) {
    vks_fast_features has;
    vks_list_fast_features(path, &has);
    *present = instance->GetPhysicalDeviceProperties2KHR;
    for (uint32_t i = 0; *present && i < has.extension_count; i++)
        VKS_TRY(vks_find_device_extension(instance, device, has.extensions[i], present, error));
    if (!*present)
        return VKS_OK;
    VkPhysicalDeviceFeatures2KHR features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2_KHR, .pNext = has.chain};
    instance->GetPhysicalDeviceFeatures2KHR(device, &features);
    *present = path == VKS_FAST_DOT_PRODUCT
                   ? has.dot_product.shaderIntegerDotProduct
                   : has.matrices.cooperativeMatrix && has.halves.shaderFloat16 &&
                         has.memory_model.vulkanMemoryModel &&
                         has.memory_model.vulkanMemoryModelDeviceScope;
    return VKS_OK;
}

static bool has_fast_dot_product(const vks_instance *instance, VkPhysicalDevice device) {
    VkPhysicalDeviceShaderIntegerDotProductPropertiesKHR speed = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2KHR properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2_KHR, .pNext = &speed};
    instance->GetPhysicalDeviceProperties2KHR(device, &properties);
    return speed.integerDotProduct4x8BitPackedMixedSignednessAccelerated;
}

/* Those of matrices.glsl: 16 x 8 x 16 and 16 x 8 x 8. */
static bool has_matrix_shapes(const vks_instance *instance, VkPhysicalDevice device) {
    VkCooperativeMatrixPropertiesNV shapes[MOST_MATRIX_SHAPES];
    uint32_t count = MOST_MATRIX_SHAPES;
    for (uint32_t i = 0; i < count; i++)
        shapes[i] = (VkCooperativeMatrixPropertiesNV){
            .sType = VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_NV};
    if (!instance->GetPhysicalDeviceCooperativeMatrixPropertiesNV ||
        instance->GetPhysicalDeviceCooperativeMatrixPropertiesNV(device, &count, shapes) < 0)
        return false;
    bool deep = false, shallow = false;
    for (const VkCooperativeMatrixPropertiesNV *shape = shapes; shape < shapes + count; shape++) {
        if (shape->MSize != 16 || shape->scope != VK_SCOPE_SUBGROUP_NV ||
            shape->AType != VK_COMPONENT_TYPE_FLOAT16_NV || shape->BType != shape->AType ||
            shape->CType != VK_COMPONENT_TYPE_FLOAT32_NV || shape->DType != shape->CType)
            continue;
        deep = deep || (shape->NSize == 8 && shape->KSize == 16);
        shallow = shallow || (shape->NSize == 8 && shape->KSize == 8);
    }
    return deep && shallow;
}

vks_status vks_choose_fast_paths(const vks_instance *instance, const vks_device_choice *choice,
                                 const vks_runner_desc *desc, uint32_t *paths, vks_error *error) {
    const uint32_t on = desc->fast_paths_on;
    const VkPhysicalDeviceProperties *device = &choice->info.properties;
    if (on & desc->fast_paths_off)
        return VKS_INVALID(error, "fast_paths_on and fast_paths_off have a bit in common");
    if (on & ~(uint32_t)(VKS_FAST_DOT_PRODUCT | VKS_FAST_MATRICES_NV))
        return VKS_FAIL(error, VKS_UNSUPPORTED, "fast_paths_on has a bit that this vksight lacks");
    if (on & VKS_FAST_MATRICES_NV && desc->portable_floor)
        return VKS_INVALID(error,
                           "cooperative matrices need more than the portable floor's limits");
    bool dot_product = false, matrices = false;
    VKS_TRY(find_path(instance, choice->handle, VKS_FAST_DOT_PRODUCT, &dot_product, error));
    if (vks_min(instance->version, device->apiVersion) >= VK_API_VERSION_1_1)
        VKS_TRY(find_path(instance, choice->handle, VKS_FAST_MATRICES_NV, &matrices, error));
    matrices = matrices && has_matrix_shapes(instance, choice->handle);
    if (on & VKS_FAST_DOT_PRODUCT && !dot_product)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "%.80s has no integer dot product",
                        device->deviceName);
    if (on & VKS_FAST_MATRICES_NV && !matrices)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "%.80s lacks NVIDIA's cooperative matrices",
                        device->deviceName);
    uint32_t offered = matrices ? VKS_FAST_MATRICES_NV : 0;
    if (dot_product && has_fast_dot_product(instance, choice->handle))
        offered |= VKS_FAST_DOT_PRODUCT;
    *paths = (desc->portable_floor ? 0 : offered & ~desc->fast_paths_off) | on;
    return VKS_OK;
}
