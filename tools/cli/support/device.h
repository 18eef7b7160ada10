/* Opens the runner for a subcommand.
 *
 *     cli_device device = {0};
 *     cli_add_device_options(&parser, &device);
 *     ...
 *     cli_exit status = cli_device_open(&device);
 *     if (status == CLI_OK)
 *         status = work(device.runner);
 *     return cli_device_close(&device, status); */
#ifndef CLI_DEVICE_H
#define CLI_DEVICE_H

#include "io/pipeline_cache.h"
#include "support/options.h"

#include <stdatomic.h>

typedef struct cli_device {
    const char *choice;
    bool portable_floor;
    cli_int dot_product, matrices;

    vks_runner *runner;
    cli_pipeline_cache cache;
    atomic_uint validation_messages;
} cli_device;

/* --device, --portable-floor, --dot-product and --matrices. */
void cli_add_device_options(cli_parser *parser, cli_device *device);

/* Names the device on standard error, or says why there is none. VKSIGHT_VALIDATE=1 in the
 * environment switches validation on. `device` must not move while it is open. */
cli_exit cli_device_open(cli_device *device);

/* Replaces the runner, whose jobs must be destroyed, with a new one. */
cli_exit cli_device_reopen(cli_device *device);

/* Call it after the jobs are destroyed, open or not. It saves the pipeline cache, and returns
 * `status`, or a failure if there was any validation message. */
cli_exit cli_device_close(cli_device *device, cli_exit status);

#endif
