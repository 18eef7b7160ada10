#ifndef VKS_RUNNER_LOADER_H
#define VKS_RUNNER_LOADER_H

#include <vulkan/vulkan_core.h>

/* NULL if the machine has no Vulkan loader. Any thread may call it. */
PFN_vkGetInstanceProcAddr vks_find_loader(void);

#endif
