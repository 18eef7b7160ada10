/* Decides which optional features the runner's device gets. */
#include "runner/instance.h"

static vks_status find_dot_product(const vks_instance *instance, VkPhysicalDevice device,
                                   bool *present, bool *fast, vks_error *error) {
    bool listed = false;
    VKS_TRY(vks_find_device_extension(
        instance, device, VK_KHR_SHADER_INTEGER_DOT_PRODUCT_EXTENSION_NAME, &listed, error));
    if (!listed || !instance->GetPhysicalDeviceProperties2KHR)
        return VKS_OK;
    VkPhysicalDeviceShaderIntegerDotProductFeaturesKHR feature = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES_KHR};
    VkPhysicalDeviceFeatures2KHR features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2_KHR, .pNext = &feature};
    instance->GetPhysicalDeviceFeatures2KHR(device, &features);
    VkPhysicalDeviceShaderIntegerDotProductPropertiesKHR speed = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2KHR properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2_KHR, .pNext = &speed};
    instance->GetPhysicalDeviceProperties2KHR(device, &properties);
    *present = feature.shaderIntegerDotProduct;
    *fast = *present && speed.integerDotProduct4x8BitPackedMixedSignednessAccelerated;
    return VKS_OK;
}

vks_status vks_choose_fast_paths(const vks_instance *instance, const vks_device_choice *choice,
                                 const vks_runner_desc *desc, uint32_t *paths, vks_error *error) {
    if (desc->fast_paths_on & desc->fast_paths_off)
        return VKS_INVALID(error, "fast_paths_on and fast_paths_off have a bit in common");
    if (desc->fast_paths_on & ~(uint32_t)VKS_FAST_DOT_PRODUCT)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "fast_paths_on has a bit that this vksight lacks");
    bool present = false, fast = false;
    VKS_TRY(find_dot_product(instance, choice->handle, &present, &fast, error));
    if (desc->fast_paths_on && !present)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "%.80s has no integer dot product",
                        choice->info.properties.deviceName);
    const uint32_t offered = fast && !desc->portable_floor ? VKS_FAST_DOT_PRODUCT : 0;
    *paths = (offered & ~desc->fast_paths_off) | desc->fast_paths_on;
    return VKS_OK;
}
