/* What the core and the runner both need to call Vulkan. */
#ifndef VKS_BASE_VULKAN_H
#define VKS_BASE_VULKAN_H

#include <vksight/context.h>

/* A member of a table of Vulkan's functions. */
#define VKS_DECLARE_FUNCTION(name) PFN_vk##name name;

/* Turns the result of a Vulkan call into a status. With a context, it remembers device loss. */
vks_status vks_check_vulkan(vks_context *context, VkResult result, const char *call,
                            vks_error *error);

#endif
