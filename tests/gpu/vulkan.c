#include "gpu/vulkan.h"

#include <dlfcn.h>
#include <string.h>

vulkan_functions vk;

static void load(void *library, const char *name, void *function) {
    void *symbol = dlsym(library, name);
    if (!symbol)
        FAIL("the Vulkan loader lacks %s", name);
    memcpy(function, &symbol, sizeof symbol);
}

#define LOAD_FUNCTION(name) load(library, "vk" #name, &vk.name);
#define LOAD_OBJECT(name) LOAD_FUNCTION(Create##name) LOAD_FUNCTION(Destroy##name)

void vulkan_load(void) {
    static void *library;
    if (library)
        return;
    library = dlopen("libvulkan.so.1", RTLD_NOW);
    if (!library)
        FAIL("cannot load Vulkan: %s", dlerror());
    PLAIN_OBJECTS(LOAD_OBJECT)
    OTHER_OBJECTS(LOAD_OBJECT)
    OTHER_FUNCTIONS(LOAD_FUNCTION)
}

uint32_t vulkan_memory_type(VkPhysicalDevice device, uint32_t candidates,
                            VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vk.GetPhysicalDeviceMemoryProperties(device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; type++)
        if ((candidates >> type & 1) && (memory.memoryTypes[type].propertyFlags & flags) == flags)
            return type;
    FAIL("the device has no memory type with flags 0x%x", flags);
}
