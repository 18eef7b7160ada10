/* Reading and writing the descriptions of callers who were built with any release's headers.
 *
 * A description grows by one rule: a new field goes at the end, at or after the last release's
 * sizeof, with no implicit padding around it, and 0 in it means what that release did. The library
 * can then read a shorter struct by filling it up with zeros, and a longer one if the rest is zero.
 * A struct that others embed, such as vks_plan_desc or vks_frame, cannot grow. */
#ifndef VKS_BASE_DESC_H
#define VKS_BASE_DESC_H

#include "base/error.h"

typedef struct vks_desc_type {
    const char *name;
    size_t first_size; /* In the release that introduced it. */
    size_t size;
} vks_desc_type;

/* The sizeof that `type` had when `field` was its last. */
#define VKS_SIZE_THROUGH(type, field)                                                              \
    ((offsetof(type, field) + sizeof(((type *)0)->field) + _Alignof(type) - 1) / _Alignof(type) *  \
     _Alignof(type))

/* `last_field` is that of the type's first release, and stays when the type grows. */
#define VKS_DESC_TYPE(type, last_field)                                                            \
    { #type, VKS_SIZE_THROUGH(type, last_field), sizeof(type) }

/* Copies a caller's description into `copy`, which has type->size bytes. It fails if the caller set
 * a field that this library lacks. */
vks_status vks_read_desc(const vks_desc_type *type, const void *given, void *copy,
                         vks_error *error);

/* For a struct that the library fills or changes in place: checks its struct_size alone. */
vks_status vks_check_desc_size(const vks_desc_type *type, const void *given, vks_error *error);

/* Writes as much of `source` as the caller's struct of `size` bytes holds, with zeros after it, and
 * leaves `size` as its struct_size. */
void vks_write_desc(void *desc, size_t size, const void *source, size_t source_size);

#endif
