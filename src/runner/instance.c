#include "runner/instance.h"

#include "runner/loader.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Spelled out, since older headers lack it. It makes the loader list MoltenVK and the like. */
#define PORTABILITY_EXTENSION "VK_KHR_portability_enumeration"
enum { ENUMERATE_PORTABILITY = 1 };

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

typedef struct extensions {
    const char *names[4];
    uint32_t count;
    bool properties2, portability;
} extensions;

bool vks_lists_extension(const VkExtensionProperties *list, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(list[i].extensionName, name) == 0)
            return true;
    return false;
}

static bool enable(extensions *chosen, bool wanted, const char *name) {
    if (wanted)
        chosen->names[chosen->count++] = name;
    return wanted;
}

static vks_status choose_extensions(vks_instance *instance, bool validate, extensions *chosen,
                                    vks_error *error) {
    const PFN_vkEnumerateInstanceExtensionProperties enumerate =
        (PFN_vkEnumerateInstanceExtensionProperties)instance->get_proc_addr(
            NULL, "vkEnumerateInstanceExtensionProperties");
    uint32_t count = 0;
    VKS_TRY(vks_check_vulkan(NULL, enumerate(NULL, &count, NULL),
                             "vkEnumerateInstanceExtensionProperties", error));
    VkExtensionProperties *list = calloc(count + 1, sizeof *list);
    if (!list)
        return VKS_NO_HOST_MEMORY(error);
    if (enumerate(NULL, &count, list) < 0)
        count = 0;
    const char *properties2 = VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME;
    chosen->properties2 =
        enable(chosen, vks_lists_extension(list, count, properties2), properties2);
    chosen->portability = enable(chosen, vks_lists_extension(list, count, PORTABILITY_EXTENSION),
                                 PORTABILITY_EXTENSION);
    instance->debug_utils = enable(chosen, validate, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    enable(chosen, validate, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    free(list);
    return VKS_OK;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity;
    (void)type;
    const vks_instance *instance = user;
    char message[2048];
    (void)snprintf(message, sizeof message, "validation: %s", data->pMessage);
    if (instance->log)
        instance->log(instance->user, VKS_LOG_WARNING, message);
    return VK_FALSE;
}

static vks_status explain(VkResult result, vks_error *error) {
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER || result == VK_ERROR_INITIALIZATION_FAILED)
        return VKS_NO_DRIVER(error);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return VKS_FAIL(error, VKS_UNSUPPORTED,
                        "validate is set, but %s is missing. Install the Vulkan SDK, or on Debian "
                        "and Ubuntu vulkan-validationlayers",
                        validation_layer);
    return vks_check_vulkan(NULL, result, "vkCreateInstance", error);
}

#define LOAD(name) instance->name = (PFN_vk##name)instance->get_proc_addr(handle, "vk" #name);

static vks_status create_instance(const vks_runner_desc *desc, vks_instance *instance,
                                  vks_error *error) {
    *instance =
        (vks_instance){.get_proc_addr = vks_find_loader(), .log = desc->log, .user = desc->user};
    if (!instance->get_proc_addr)
        return VKS_FAIL(error, VKS_NO_DEVICE,
                        "the Vulkan loader is missing. Install your GPU's driver, or on Debian and "
                        "Ubuntu libvulkan1 and mesa-vulkan-drivers");
    extensions chosen = {0};
    VKS_TRY(choose_extensions(instance, desc->validate, &chosen, error));

    const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &synchronization};
    /* Only VKS_FAST_MATRICES_NV needs 1.1, which a loader of 1.0 would refuse. */
    instance->version =
        !desc->portable_floor && instance->get_proc_addr(NULL, "vkEnumerateInstanceVersion")
            ? VK_API_VERSION_1_1
            : VK_API_VERSION_1_0;
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pEngineName = "vksight",
                                           .apiVersion = instance->version};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pNext = desc->validate ? &features : NULL,
                                       .flags = chosen.portability ? ENUMERATE_PORTABILITY : 0,
                                       .pApplicationInfo = &application,
                                       .enabledLayerCount = desc->validate,
                                       .ppEnabledLayerNames = &validation_layer,
                                       .enabledExtensionCount = chosen.count,
                                       .ppEnabledExtensionNames = chosen.names};
    const PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)instance->get_proc_addr(NULL, "vkCreateInstance");
    VkInstance handle = NULL;
    VKS_TRY(explain(create(&info, NULL, &handle), error));
    instance->handle = handle;
    VKS_RUNNER_INSTANCE_FUNCTIONS(LOAD)
    if (!chosen.properties2)
        instance->GetPhysicalDeviceProperties2KHR = NULL;
    if (!desc->validate)
        return VKS_OK;

    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = forward_message,
        .pUserData = instance};
    return vks_check_vulkan(
        NULL,
        instance->CreateDebugUtilsMessengerEXT(handle, &messenger, NULL, &instance->messenger),
        "vkCreateDebugUtilsMessengerEXT", error);
}

/* The loader unloads the drivers with the last instance. NVIDIA's then fails to load after some 30
 * rounds, so one bare instance stays for the life of the process. */
static void keep_drivers_loaded(void) {
    static atomic_flag claimed = ATOMIC_FLAG_INIT;
    static vks_instance kept;
    if (!atomic_flag_test_and_set(&claimed))
        (void)create_instance(&(vks_runner_desc){0}, &kept, NULL);
}

vks_status vks_instance_create(const vks_runner_desc *desc, vks_instance *instance,
                               vks_error *error) {
    VKS_TRY(create_instance(desc, instance, error));
    keep_drivers_loaded();
    return VKS_OK;
}

void vks_instance_destroy(vks_instance *instance) {
    if (instance->messenger)
        instance->DestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (instance->handle)
        instance->DestroyInstance(instance->handle, NULL);
}
