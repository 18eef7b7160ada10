#include "pipeline_cache.h"

#include "base/file.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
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

static void read_bytes(cli_pipeline_cache *cache) {
    char path[PATH_MAX];
    cli_cache_close(cache);
    if (cli_join_path(path, cache->folder, cache->name))
        (void)vks_read_file(path, MAX_CACHE_BYTES, &cache->bytes, &cache->size, NULL);
}

void cli_cache_open(cli_pipeline_cache *cache, const char *choice) {
    *cache = (cli_pipeline_cache){0};
    char link[32];
    (void)snprintf(link, sizeof link, "choice-%08lx", hash(choice ? choice : ""));
    if (!find_folder(cache->folder) || !cli_join_path(cache->link, cache->folder, link))
        cache->folder[0] = '\0';
    else if (readlink(cache->link, cache->name, sizeof cache->name - 1) > 0)
        read_bytes(cache);
}

bool cli_cache_select(cli_pipeline_cache *cache, const VkPhysicalDeviceProperties *device) {
    /* Without the driver's version, so that an update replaces the file and leaves none behind. */
    char name[sizeof cache->name] = {0};
    (void)snprintf(name, sizeof name, "%04x-%04x-%08lx.pipelines", device->vendorID,
                   device->deviceID, hash(device->deviceName));
    if (!cache->folder[0] || strcmp(name, cache->name) == 0)
        return false;
    memcpy(cache->name, name, sizeof name);
    read_bytes(cache);
    (void)unlink(cache->link);
    /* Starting again pays only if the link spares later runs from it. */
    return cli_make_folders(cache->folder) && symlink(name, cache->link) == 0 && cache->bytes;
}

void cli_cache_save(const cli_pipeline_cache *cache, const void *bytes, size_t size) {
    if (cache->bytes && size == cache->size && memcmp(bytes, cache->bytes, size) == 0)
        return;
    char path[PATH_MAX];
    vks_output output;
    if (!cache->folder[0] || !cli_join_path(path, cache->folder, cache->name) ||
        vks_output_open(&output, path, NULL) != VKS_OK)
        return;
    (void)fwrite(bytes, 1, size, output.stream);
    (void)vks_output_commit(&output, NULL);
}

void cli_cache_close(cli_pipeline_cache *cache) {
    free(cache->bytes);
    cache->bytes = NULL;
    cache->size = 0;
}
