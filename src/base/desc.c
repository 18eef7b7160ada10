#include "base/desc.h"

#include <string.h>

/* No description will come near this, so more is a struct that was never filled. */
enum { LARGEST_DESC = 4096 };

static size_t struct_size_of(const void *desc) {
    size_t size = 0;
    memcpy(&size, desc, sizeof size);
    return size;
}

vks_status vks_check_desc_size(const vks_desc_type *type, const void *given, vks_error *error) {
    if (!given)
        return VKS_INVALID(error, "the %s is NULL", type->name);
    const size_t size = struct_size_of(given);
    if (size < type->first_size || size > LARGEST_DESC || size % sizeof(uint32_t))
        return VKS_INVALID(error,
                           "struct_size of the %s is %zu; it must be the struct's sizeof, which is "
                           "%zu in this library. Fill the struct with its defaults function",
                           type->name, size, type->size);
    return VKS_OK;
}

vks_status vks_read_desc(const vks_desc_type *type, const void *given, void *copy,
                         vks_error *error) {
    VKS_TRY(vks_check_desc_size(type, given, error));
    const size_t size = struct_size_of(given);
    for (size_t at = type->size; at < size; at++)
        if (((const unsigned char *)given)[at])
            return VKS_FAIL(error, VKS_UNSUPPORTED,
                            "the %s sets a field at byte %zu, which is newer than this library, "
                            "vksight %s. Leave the field 0, or use a newer library",
                            type->name, at, vks_version());
    vks_write_desc(copy, type->size, given, size);
    return VKS_OK;
}

void vks_write_desc(void *desc, size_t size, const void *source, size_t source_size) {
    if (!desc || size < sizeof size)
        return;
    memset(desc, 0, size);
    memcpy(desc, source, size < source_size ? size : source_size);
    memcpy(desc, &size, sizeof size);
}
