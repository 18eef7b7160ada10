/* Table-driven options: `--name value`, `--name=value`, `-o value`, and `--` to end them.
 *
 *     cli_parser parser = {.command = &cli_example_command};
 *     const cli_option options[] = {
 *         {"scale", "S", "step between levels", .number = &scale, .least = 1, .most = 16}};
 *     cli_add_options(&parser, options, CLI_COUNT(options));
 *     if (!cli_parse(&parser, argc, argv))
 *         return parser.status; */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "commands/commands.h"

enum { CLI_MAX_OPTIONS = 48, CLI_MAX_REPEATS = 8 };

/* Each `value` keeps its default unless the option is `given`. */
typedef struct cli_int {
    bool given;
    int32_t value;
} cli_int;

typedef struct cli_number {
    bool given;
    double value;
} cli_number;

typedef struct cli_size {
    bool given;
    vks_size value;
} cli_size;

typedef struct cli_rect {
    bool given;
    vks_rect value;
} cli_rect;

typedef struct cli_texts {
    size_t count;
    const char *values[CLI_MAX_REPEATS];
} cli_texts;

typedef struct cli_option {
    const char *name;     /* Without the dashes. */
    const char *argument; /* For the help; NULL for a flag. A choice lists its words: "a|b|c". */
    const char *help;     /* May hold line breaks. */
    char letter;          /* The short form, or 0. */
    double least, most;   /* The range of an integer, a number, or each part of a size or rect. */

    /* Exactly one of these receives the value. */
    bool *flag;
    const char **text; /* Never empty. */
    cli_texts *texts;  /* The option may repeat. With the others, the last one counts. */
    cli_int *integer;
    cli_int *choice; /* The word's place in `argument`. */
    cli_number *number;
    cli_size *size; /* N or WxH. */
    cli_rect *rect; /* X,Y,W,H, and not empty. */
} cli_option;

typedef struct cli_parser {
    const cli_command *command;
    cli_option options[CLI_MAX_OPTIONS];
    size_t option_count;

    /* Results. */
    char **operands; /* The arguments that are not options, moved to the front of argv. */
    size_t operand_count;
    bool given[CLI_MAX_OPTIONS]; /* For each of `options`. */
    cli_exit status;
} cli_parser;

/* No two may have one name. */
void cli_add_options(cli_parser *parser, const cli_option *options, size_t count);

/* NULL if there is none. */
cli_option *cli_find_option(cli_parser *parser, const char *name);

/* False if the subcommand should end with parser->status, after --help or a reported mistake. */
bool cli_parse(cli_parser *parser, int argc, char **argv);

/* For options that are written OWNER:NAME=VALUE. A flag's value is on, off, or NULL for on. */
cli_exit cli_set_parameter(cli_parser *parser, const char *owner, const char *name,
                           const char *value);
void cli_print_parameter(const cli_option *option);

/* Reports a mistake, points to --help, and returns CLI_BAD_USAGE. */
cli_exit cli_usage_error(const cli_command *command, const char *format, ...) CLI_PRINTF(2);

#endif
