/* Finds the Vulkan loader with volk. volk's globals have the names of Vulkan's functions, so
 * volk_names.h, which CMake writes, gives them all a prefix: a host may link the loader, or have a
 * volk of its own. Only vkGetInstanceProcAddr is taken from them; each runner has its own table. */
#include "volk_names.h"

#include <volk.h>

#include "runner/loader.h"

#include <stdatomic.h>

PFN_vkGetInstanceProcAddr vks_find_loader(void) {
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&busy))
        ;
    if (!vkGetInstanceProcAddr)
        (void)volkInitialize();
    const PFN_vkGetInstanceProcAddr found = vkGetInstanceProcAddr;
    atomic_flag_clear(&busy);
    return found;
}
