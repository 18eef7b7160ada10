#include "io/pipeline_cache.h"

#include "io/paths.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/file.h>
#include <zlib.h>

/* A file that has outgrown this starts afresh. */
enum { MAX_CACHE_BYTES = 256 << 20 };

static unsigned long hash(const char *text) {
    return crc32(0, (const Bytef *)text, (uInt)strlen(text));
}

/* The XDG specification has relative paths ignored. */
static bool find_folder(char folder[PATH_MAX]) {
    const char *cache_home = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache_home && cache_home[0] == '/')
        return cli_join_path(folder, cache_home, "vksight");
    return home && home[0] == '/' && cli_join_path(folder, home, ".cache/vksight");
}

void cli_cache_open(cli_pipeline_cache *cache, const VkPhysicalDeviceProperties *device) {
    *cache = (cli_pipeline_cache){0};
    /* Without the driver's version, so that an update replaces the file and leaves none behind. */
    char folder[PATH_MAX], name[64];
    (void)snprintf(name, sizeof name, "%04x-%04x-%08lx.pipelines", device->vendorID,
                   device->deviceID, hash(device->deviceName));
    if (find_folder(folder) && cli_make_folders(folder) && cli_join_path(cache->path, folder, name))
        (void)vks_read_file(cache->path, MAX_CACHE_BYTES, &cache->bytes, &cache->size, NULL);
    else
        cache->path[0] = '\0';
}

void cli_cache_save(const cli_pipeline_cache *cache, const void *bytes, size_t size) {
    if (cache->bytes && size == cache->size && memcmp(bytes, cache->bytes, size) == 0)
        return;
    vks_output output;
    if (vks_output_open(&output, cache->path, NULL) != VKS_OK)
        return;
    (void)fwrite(bytes, 1, size, output.stream);
    (void)vks_output_commit(&output, NULL);
}

void cli_cache_close(cli_pipeline_cache *cache) {
    free(cache->bytes);
    cache->bytes = NULL;
    cache->size = 0;
}
