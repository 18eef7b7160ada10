#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void vks_set_error(vks_error *error, vks_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

vks_status vks_check_range(const char *field, long long value, long long least, long long most,
                           vks_error *error) {
    if (value < least || value > most)
        return VKS_INVALID(error, "%s is %lld; it must be from %lld to %lld", field, value, least,
                           most);
    return VKS_OK;
}

vks_status vks_check_between(const char *field, double value, double least, double most,
                             vks_error *error) {
    if (value >= least && value <= most)
        return VKS_OK;
    return VKS_INVALID(error, "%s is %g; it must be from %g to %g", field, value, least, most);
}

vks_status vks_check_size(const char *field, vks_size size, int32_t least, int32_t most,
                          vks_error *error) {
    if (size.width < least || size.width > most || size.height < least || size.height > most)
        return VKS_INVALID(error, "%s is %d x %d; each side must be from %d to %d", field,
                           size.width, size.height, least, most);
    return VKS_OK;
}

bool vks_rect_is_unset(vks_rect rect) {
    return rect.x == 0 && rect.y == 0 && rect.width == 0 && rect.height == 0;
}

vks_status vks_check_inside(const char *field, vks_rect rect, const char *outer, vks_size size,
                            vks_error *error) {
    if (rect.x < 0 || rect.y < 0 || rect.width < 1 || rect.height < 1 ||
        rect.width > size.width - rect.x || rect.height > size.height - rect.y)
        return VKS_INVALID(error, "%s is %d x %d at (%d, %d); it must lie inside the %s of %d x %d",
                           field, rect.width, rect.height, rect.x, rect.y, outer, size.width,
                           size.height);
    return VKS_OK;
}
