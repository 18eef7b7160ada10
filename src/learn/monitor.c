#include "learn/monitor.h"

#include <stdarg.h>
#include <stdio.h>

void vks_tell(const vks_monitor *monitor, vks_log_level level, const char *format, ...) {
    if (!monitor->log)
        return;
    char message[8192]; /* Room for a long path. */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    monitor->log(monitor->user, level, message);
}

vks_status vks_report_progress(const vks_monitor *monitor, const char *step, uint32_t done,
                               uint32_t total, vks_error *error) {
    if (!monitor->progress || monitor->progress(monitor->user, step, done, total))
        return VKS_OK;
    return VKS_FAIL(error, VKS_CANCELLED, "cancelled after %u of %u %s", done, total, step);
}
