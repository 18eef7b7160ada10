#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

void cli_set_error(vks_error *error, vks_status status, const char *format, ...) {
    if (!error)
        return;
    *error = (vks_error){.status = status};
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}
