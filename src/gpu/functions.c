#include "gpu/functions.h"

#include "base/error.h"

static PFN_vkVoidFunction note_missing(PFN_vkVoidFunction function, const char *name,
                                       const char **missing) {
    if (!function)
        *missing = name;
    return function;
}

#define LOAD(name, getter, handle)                                                                 \
    table->name = (PFN_vk##name)note_missing(getter(handle, "vk" #name), "vk" #name, &missing);
#define FROM_INSTANCE(name) LOAD(name, desc->get_instance_proc_addr, desc->instance)
#define FROM_DEVICE(name) LOAD(name, table->GetDeviceProcAddr, desc->device)

vks_status vks_load_functions(const vks_context_desc *desc, vks_functions *table,
                              vks_error *error) {
    const char *missing = NULL;
    VKS_INSTANCE_FUNCTIONS(FROM_INSTANCE)
    if (desc->debug_utils) {
        VKS_DEBUG_FUNCTIONS(FROM_INSTANCE)
    }
    if (!missing) {
        VKS_DEVICE_FUNCTIONS(FROM_DEVICE)
    }
    if (missing)
        return VKS_FAIL(error, VKS_UNSUPPORTED, "get_instance_proc_addr does not provide %s",
                        missing);
    return VKS_OK;
}
