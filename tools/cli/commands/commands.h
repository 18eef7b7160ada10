/* The subcommands. Each has a file of its own, and a row in the table of main.c. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "support/report.h"

typedef struct cli_command {
    const char *name;
    const char *summary;     /* One line, for the list of subcommands. */
    const char *synopsis;    /* What follows the name, such as "[OPTION]... FILE...". */
    const char *description; /* Whole lines, of at most 100 columns. */
    const char *examples;    /* Likewise, indented by two spaces. */
    /* Takes the arguments after the subcommand's name. */
    cli_exit (*run)(int argc, char **argv);
} cli_command;

extern const cli_command cli_apply_command;
extern const cli_command cli_bench_command;
extern const cli_command cli_convert_command;
extern const cli_command cli_describe_command;
extern const cli_command cli_detect_command;
extern const cli_command cli_devices_command;
extern const cli_command cli_eval_command;
extern const cli_command cli_track_command;
extern const cli_command cli_train_command;
extern const cli_command cli_selftest_command;

#endif
