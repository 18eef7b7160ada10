/* Compiled pipelines on disk: a file for each device in $XDG_CACHE_HOME/vksight. The cache only
 * saves time, so nothing here fails or prints.
 *
 * A runner takes the bytes before it has picked its device, and asking Vulkan first would start the
 * drivers twice. So a symbolic link remembers the file to which each --device text led last time.
 */
#ifndef CLI_PIPELINE_CACHE_H
#define CLI_PIPELINE_CACHE_H

#include <limits.h>
#include <vksight/runner.h>

typedef struct cli_pipeline_cache {
    char folder[PATH_MAX]; /* Empty if there is none. */
    char link[PATH_MAX];
    char name[64]; /* Of the file in `folder`, or empty. */
    char *bytes;   /* What it held, or NULL. */
    size_t size;
} cli_pipeline_cache;

/* Reads the file to which `choice`, which may be NULL, led last time. */
void cli_cache_open(cli_pipeline_cache *cache, const char *choice);

/* Turns to the file of the device in use. True if that brought other bytes, which the runner should
 * start again with. */
bool cli_cache_select(cli_pipeline_cache *cache, const VkPhysicalDeviceProperties *device);

/* Replaces the device's file, if the bytes differ from those read. */
void cli_cache_save(const cli_pipeline_cache *cache, const void *bytes, size_t size);

void cli_cache_close(cli_pipeline_cache *cache);

#endif
