/* Linked with --wrap=vks_instance_create, this gives every runner a device that compiles pipelines
 * and keeps their statistics, but records and runs nothing. Drivers with no GPU can do no more. */
#ifndef PORTABILITY_DRY_DEVICE_H
#define PORTABILITY_DRY_DEVICE_H

#include "gpu/context.h"

/* RADV with no GPU lists no memory, but allocates it all the same. */
void dry_invent_memory(vks_context *context);

/* Whether the last device created has VK_KHR_pipeline_executable_properties. */
bool dry_has_statistics(void);

/* While this is set, pipelines get no handle. */
void dry_skip_compiling(bool skip);

#endif
