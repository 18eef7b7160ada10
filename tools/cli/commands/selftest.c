#include "support/device.h"

#include <stdio.h>
#include <vksight/selftest.h>

/* Flushed, so that a driver's crash leaves the report so far. */
static void print_line(void *user, const char *line) {
    (void)user;
    (void)puts(line);
    (void)fflush(stdout);
}

static cli_exit test(vks_runner *runner, const vks_selftest_desc *desc) {
    vks_error error;
    const vks_status status = vks_selftest_run(runner, desc, &error);
    if (status == VKS_OK)
        return CLI_OK;
    if (status == VKS_INVALID_ARGUMENT)
        return cli_usage_error(&cli_selftest_command, "%s", error.message);
    cli_report("%s", error.message);
    return CLI_NO_DEVICE;
}

static cli_exit run(int argc, char **argv) {
    vks_selftest_desc desc;
    vks_selftest_defaults(&desc, sizeof desc);
    desc.print = print_line;
    cli_device device = {0};
    cli_parser parser = {.command = &cli_selftest_command};
    const cli_option options[] = {
        {"only", "NAME", "run the cases whose names begin so", .text = &desc.only}};
    cli_add_options(&parser, options, CLI_COUNT(options));
    cli_add_device_options(&parser, &device);
    if (!cli_parse(&parser, argc, argv))
        return parser.status;
    if (parser.operand_count)
        return cli_usage_error(parser.command, "unexpected argument '%s'", parser.operands[0]);
    cli_exit status = cli_device_open(&device);
    if (status == CLI_OK)
        status = test(device.runner, &desc);
    return cli_device_close(&device, status);
}

const cli_command cli_selftest_command = {
    .name = "selftest",
    .summary = "check that a device gives the right results",
    .synopsis = "[OPTION]...",
    .description =
        "Runs the kernels on small generated pictures, and compares the results with built-in\n"
        "values from OpenCV. The report names the device, its driver and limits, and each case's\n"
        "kernels and largest error: put it in a bug report. If a case fails, the status is 3.\n",
    .examples = "  vksight selftest\n"
                "  vksight selftest --device 1 --portable-floor --only hog\n",
    .run = run};
