/* The pictures that a command line names: files, folders and lists of them. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "support/report.h"

/* It begins zeroed. */
typedef struct cli_inputs {
    char **paths;
    size_t count;
    bool with_video; /* A folder stands for its videos too. */
} cli_inputs;

/* Adds a file, which need not exist, or a folder's pictures in the byte order of their names. These
 * two report a failure and keep what they could add. */
cli_exit cli_inputs_add(cli_inputs *inputs, const char *path);

/* Adds each line of a file, or of standard input for "-". */
cli_exit cli_inputs_add_list(cli_inputs *inputs, const char *list);

void cli_inputs_free(cli_inputs *inputs);

#endif
