#include "commands/commands.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const cli_command *const commands[] = {
    &cli_detect_command,
    &cli_track_command,
    &cli_describe_command,
    &cli_convert_command,
    &cli_train_command,
    &cli_eval_command,
    &cli_apply_command,
    &cli_bench_command,
    &cli_selftest_command,
    &cli_devices_command,
    NULL,
};

static void print_usage(FILE *stream) {
    (void)fputs("Usage: vksight COMMAND [OPTION]... [FILE]...\n"
                "       vksight --help | --version\n\n"
                "Object detection with HOG and a linear SVM, tracking, and image operators,\n"
                "on any Vulkan device.\n\n"
                "Commands:\n",
                stream);
    for (const cli_command *const *command = commands; *command; command++)
        (void)fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    (void)fputs("\n'vksight COMMAND --help' gives a command's options and examples.\n"
                "Exit status: 0 done, 1 bad input or output, 2 bad usage, 3 no usable device.\n",
                stream);
}

static cli_exit run(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return CLI_BAD_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_usage(stdout);
        return CLI_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("vksight %s\n", vks_version());
        return CLI_OK;
    }
    for (const cli_command *const *command = commands; *command; command++)
        if (strcmp(argv[1], (*command)->name) == 0)
            return (*command)->run(argc - 2, argv + 2);
    cli_report("unknown command '%s'", argv[1]);
    (void)fputs("Try 'vksight --help'.\n", stderr);
    return CLI_BAD_USAGE;
}

int main(int argc, char **argv) {
    /* A closed pipe or a file size limit is then an ordinary write error, with its clean-up. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    const cli_exit status = run(argc, argv);
    return (int)cli_worst(status, cli_flush_output());
}
