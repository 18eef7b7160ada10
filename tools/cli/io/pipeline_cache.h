/* Compiled pipelines on disk: a file for each device in $XDG_CACHE_HOME/vksight. The cache only
 * saves time, so nothing here fails or prints. */
#ifndef CLI_PIPELINE_CACHE_H
#define CLI_PIPELINE_CACHE_H

#include <limits.h>
#include <vksight/runner.h>

typedef struct cli_pipeline_cache {
    char path[PATH_MAX]; /* Empty if there is no place for the file. */
    char *bytes;         /* What it held, or NULL. */
    size_t size;
} cli_pipeline_cache;

/* Reads the device's file. */
void cli_cache_open(cli_pipeline_cache *cache, const VkPhysicalDeviceProperties *device);

/* Replaces the device's file, if the bytes differ from those read. */
void cli_cache_save(const cli_pipeline_cache *cache, const void *bytes, size_t size);

void cli_cache_close(cli_pipeline_cache *cache);

#endif
