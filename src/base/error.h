/* Reporting failures, and checking the ranges of fields. */
#ifndef VKS_BASE_ERROR_H
#define VKS_BASE_ERROR_H

#include <vksight/base.h>

#if defined(__MINGW32__)
#define VKS_PRINTF(at) __attribute__((format(gnu_printf, at, at + 1)))
#elif defined(__GNUC__)
#define VKS_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define VKS_PRINTF(at)
#endif

#define VKS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the caller if `call` fails. */
#define VKS_TRY(call)                                                                              \
    do {                                                                                           \
        const vks_status tried_ = (call);                                                          \
        if (tried_ != VKS_OK)                                                                      \
            return tried_;                                                                         \
    } while (0)

/* Fills `error`, if there is one, and evaluates to `status`. A macro, so that analysers see that.
 */
#define VKS_FAIL(error, status, ...)                                                               \
    (vks_set_error(error, status, __VA_ARGS__), (vks_status)(status))
#define VKS_INVALID(error, ...) VKS_FAIL(error, VKS_INVALID_ARGUMENT, __VA_ARGS__)
#define VKS_NO_HOST_MEMORY(error) VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory")

/* Returns from the caller if an argument is NULL. */
#define VKS_REQUIRE(error, pointer)                                                                \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return VKS_INVALID(error, "%s is NULL", #pointer);                                     \
    } while (0)

void vks_set_error(vks_error *error, vks_status status, const char *format, ...) VKS_PRINTF(3);

vks_status vks_check_range(const char *field, long long value, long long least, long long most,
                           vks_error *error);
vks_status vks_check_between(const char *field, double value, double least, double most,
                             vks_error *error);
vks_status vks_check_size(const char *field, vks_size size, int32_t least, int32_t most,
                          vks_error *error);

/* Descriptions use a rectangle of zeros for "all of it". */
bool vks_rect_is_unset(vks_rect rect);
vks_status vks_check_inside(const char *field, vks_rect rect, const char *outer, vks_size size,
                            vks_error *error);

#endif
