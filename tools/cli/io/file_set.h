#ifndef CLI_FILE_SET_H
#define CLI_FILE_SET_H

#include "support/report.h"

/* Existing files, known by their identity, so that no link or other spelling hides one. It begins
 * zeroed. */
typedef struct cli_file_set {
    void *tree;
} cli_file_set;

/* "-" is standard input. NULL, and a file that does not exist, are ignored. */
cli_exit cli_file_set_add(cli_file_set *set, const char *path);
bool cli_file_set_has(const cli_file_set *set, const char *path);
void cli_file_set_free(cli_file_set *set);

/* Reports a failure if writing `path` would replace one of `inputs`. */
cli_exit cli_check_not_input(const cli_file_set *inputs, const char *path);

#endif
