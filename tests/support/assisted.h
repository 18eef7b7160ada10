/* With VKSIGHT_TEST_VALIDATE=2, instances get GPU-assisted validation in place of the validation of
 * synchronization. That needs Vulkan 1.1, and the runner asks for 1.0, so the layer's own settings
 * cannot turn it on. The runner's instances pass through here by themselves. */
#ifndef TESTS_SUPPORT_ASSISTED_H
#define TESTS_SUPPORT_ASSISTED_H

#include <vulkan/vulkan_core.h>

VkResult assisted_create_instance(PFN_vkCreateInstance create, const VkInstanceCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkInstance *instance);

#endif
