/* The caller's callbacks for messages and progress. */
#ifndef VKS_LEARN_MONITOR_H
#define VKS_LEARN_MONITOR_H

#include "base/desc.h"

#include <vksight/learn.h>

typedef struct vks_monitor {
    vks_log_callback log;
    vks_progress_callback progress;
    void *user;
} vks_monitor;

void vks_tell(const vks_monitor *monitor, vks_log_level level, const char *format, ...)
    VKS_PRINTF(3);

#define VKS_NOTE(monitor, ...) vks_tell(monitor, VKS_LOG_INFO, __VA_ARGS__)
#define VKS_WARN(monitor, ...) vks_tell(monitor, VKS_LOG_WARNING, __VA_ARGS__)

/* VKS_CANCELLED if the caller wants to stop. */
vks_status vks_report_progress(const vks_monitor *monitor, const char *step, uint32_t done,
                               uint32_t total, vks_error *error);

#endif
