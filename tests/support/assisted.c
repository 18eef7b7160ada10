#include "support/assisted.h"

#include "support/check.h"

#include <string.h>

static bool is_wanted(void) {
    return environment_number("VKSIGHT_TEST_VALIDATE", 1) == 2;
}

VkResult assisted_create_instance(PFN_vkCreateInstance create, const VkInstanceCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkInstance *instance) {
    if (!is_wanted() || info->enabledLayerCount == 0)
        return create(info, allocator, instance);
    const VkValidationFeatureEnableEXT assisted = VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT;
    const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &assisted};
    VkApplicationInfo application = *info->pApplicationInfo;
    application.apiVersion = VK_API_VERSION_1_3;
    VkInstanceCreateInfo changed = *info;
    changed.pNext = &features;
    changed.pApplicationInfo = &application;
    return create(&changed, allocator, instance);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
PFN_vkGetInstanceProcAddr __real_vks_find_loader(void), __wrap_vks_find_loader(void);

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *instance) {
    const PFN_vkVoidFunction create = __real_vks_find_loader()(NULL, "vkCreateInstance");
    return assisted_create_instance((PFN_vkCreateInstance)create, info, allocator, instance);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_proc_addr(VkInstance instance,
                                                              const char *name) {
    return strcmp(name, "vkCreateInstance") == 0 ? (PFN_vkVoidFunction)create_instance
                                                 : __real_vks_find_loader()(instance, name);
}

PFN_vkGetInstanceProcAddr __wrap_vks_find_loader(void) {
    const PFN_vkGetInstanceProcAddr found = __real_vks_find_loader();
    return found && is_wanted() ? get_proc_addr : found;
}
/* NOLINTEND(bugprone-reserved-identifier) */
