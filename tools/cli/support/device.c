#include "support/device.h"

#include <stdlib.h>
#include <string.h>

/* In the order of the fast paths' words. */
enum { SWITCH_AUTO, SWITCH_ON, SWITCH_OFF };

void cli_add_device_options(cli_parser *parser, cli_device *device) {
    const cli_option options[] = {
        {"device", "N|NAME", "an index or part of a name from 'vksight devices'",
         .text = &device->choice},
        {"portable-floor", NULL, "use only the limits that every Vulkan device guarantees",
         .flag = &device->portable_floor},
        {"dot-product", "auto|on|off",
         "the fast path of 8-bit products (default: where it is fast)",
         .choice = &device->dot_product},
        {"matrices", "auto|on|off", "refiners on NVIDIA's tensor cores (default: if present)",
         .choice = &device->matrices}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

/* Errors also come back from the call that failed, whose caller knows the file to name. */
static void on_log(void *user, vks_log_level level, const char *message) {
    static const char validation[] = "validation: ";
    cli_device *device = user;
    if (level != VKS_LOG_WARNING)
        return;
    if (strncmp(message, validation, strlen(validation)) == 0)
        device->validation_messages++;
    cli_report("%s", message);
}

static uint32_t paths_switched(const cli_device *device, int word) {
    return (device->dot_product.value == word ? VKS_FAST_DOT_PRODUCT : 0u) |
           (device->matrices.value == word ? VKS_FAST_MATRICES_NV : 0u);
}

static cli_exit create_runner(cli_device *device) {
    const char *validate = getenv("VKSIGHT_VALIDATE");
    vks_runner_desc desc;
    vks_runner_defaults(&desc, sizeof desc);
    desc.device = device->choice;
    desc.portable_floor = device->portable_floor;
    desc.fast_paths_on = paths_switched(device, SWITCH_ON);
    desc.fast_paths_off = paths_switched(device, SWITCH_OFF);
    desc.validate = validate && strcmp(validate, "1") == 0;
    desc.log = on_log;
    desc.user = device;
    vks_error error;
    if (vks_runner_create(&desc, &device->runner, &error) == VKS_OK)
        return CLI_OK;
    cli_report("%s", error.message);
    return CLI_NO_DEVICE;
}

static cli_exit start(cli_device *device) {
    CLI_TRY(create_runner(device));
    cli_pipeline_cache *cache = &device->cache;
    cli_cache_open(cache, &vks_runner_get_device(device->runner)->properties);
    if (cache->bytes)
        (void)vks_runner_load_pipeline_cache(device->runner, cache->bytes, cache->size, NULL);
    return CLI_OK;
}

cli_exit cli_device_open(cli_device *device) {
    CLI_TRY(start(device));
    cli_report("using %s", vks_runner_get_device(device->runner)->properties.deviceName);
    return CLI_OK;
}

static void save_cache(const cli_device *device) {
    size_t size = 0;
    if (vks_runner_get_pipeline_cache(device->runner, NULL, &size, NULL) != VKS_OK || size == 0)
        return;
    void *bytes = malloc(size);
    if (bytes && vks_runner_get_pipeline_cache(device->runner, bytes, &size, NULL) == VKS_OK)
        cli_cache_save(&device->cache, bytes, size);
    free(bytes);
}

static void stop(cli_device *device) {
    if (device->runner)
        save_cache(device);
    vks_runner_destroy(device->runner);
    device->runner = NULL;
    cli_cache_close(&device->cache);
}

cli_exit cli_device_reopen(cli_device *device) {
    stop(device);
    return start(device);
}

cli_exit cli_device_close(cli_device *device, cli_exit status) {
    stop(device);
    const unsigned messages = device->validation_messages;
    if (messages == 0)
        return status;
    cli_report("validation messages: %u", messages);
    return cli_worst(status, CLI_BAD_INPUT);
}
