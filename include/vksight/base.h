/* Types and conventions that every vksight header shares. Needs no Vulkan.
 *
 * Parameters: a call's first is the object that it works on. A call that makes an object returns it
 * through its last pointer before `error`, for the caller to destroy. Indices count from 0. Each
 * call's comment names its other parameters.
 *
 * Errors: a call that can fail returns a vks_status and takes a vks_error last, which may be NULL.
 * A failed call changes nothing, except that a create call sets its result to NULL. Its comment
 * lists the statuses other than VKS_OK. There, a device error is any of VKS_OUT_OF_MEMORY,
 * VKS_DEVICE_LOST and VKS_VULKAN_ERROR.
 *
 * Descriptions: a `*_desc` struct begins with `struct_size`. Fill it with its `*_defaults`
 * function, passing `sizeof` the struct, then change fields. A description and all that it points
 * to may be freed once the call that took it returns. Later releases only append fields, in which 0
 * means what earlier releases did. So a program runs on a newer library, and on an older one too
 * unless it sets a field that this lacks, which is VKS_UNSUPPORTED. (A struct copied from an
 * older library has that library's struct_size: set your own before you use the newer fields.)
 *
 * A result that begins with `struct_size` may gain fields too. Other structs never change, except
 * that a later release may give `reserved` words a meaning.
 *
 * Numbers: coordinates and sides are int32_t, and counts uint32_t. A real parameter is a double
 * where OpenCV's result depends on its last bits, and otherwise a float. A threshold has the type
 * of what it is compared with.
 *
 * Every `*_destroy` accepts NULL. */
#ifndef VKSIGHT_BASE_H
#define VKSIGHT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VKS_VERSION_MAJOR 0
#define VKS_VERSION_MINOR 2
#define VKS_VERSION_PATCH 0

#ifndef VKS_API
#if defined(_WIN32) && defined(VKS_BUILDING_SHARED)
#define VKS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VKS_API __attribute__((visibility("default")))
#else
#define VKS_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum vks_status {
    VKS_OK = 0,
    VKS_INVALID_ARGUMENT = 1, /* A NULL pointer, a value out of range, or a call out of turn. */
    VKS_UNSUPPORTED = 2,      /* Well formed, but beyond a limit of vksight or of the device. */
    VKS_BAD_FILE = 3,         /* It cannot be opened, read or written, or its content is wrong. */
    VKS_OUT_OF_MEMORY = 4,    /* On the host or on the device. */
    VKS_DEVICE_LOST = 5,
    VKS_NO_DEVICE = 6,    /* No Vulkan loader, no driver, or no device of that name. */
    VKS_VULKAN_ERROR = 7, /* Any other failure of a Vulkan call. */
    VKS_CANCELLED = 8     /* A progress callback asked to stop. */
} vks_status;

/* Written only by a call that fails. The message names the field, its value and what is allowed. */
typedef struct vks_error {
    vks_status status;
    char message[508];
} vks_error;

typedef struct vks_size {
    int32_t width, height;
} vks_size;

typedef struct vks_rect {
    int32_t x, y, width, height;
} vks_rect;

/* The version of the library that is linked, as "major.minor.patch". */
VKS_API const char *vks_version(void);

/* A few words for `status`, such as "out of memory". */
VKS_API const char *vks_status_name(vks_status status);

#ifdef __cplusplus
}
#endif
#endif
