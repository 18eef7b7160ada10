/* The pictures that a command line names: files, folders and lists of them. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "io/source.h"

/* It begins zeroed. */
typedef struct cli_inputs {
    char **paths;
    size_t count;
    bool with_video; /* A folder stands for its videos too. */
} cli_inputs;

/* Adds a file, which need not exist, or a folder's pictures in the byte order of their names. It
 * reports a failure, and keeps what it could add. */
cli_exit cli_inputs_add(cli_inputs *inputs, const char *path);

void cli_inputs_free(cli_inputs *inputs);

/* A file of names, one a line, which may still be growing. It must not move while it is open. */
typedef struct cli_list {
    cli_source source;
    size_t used; /* Bytes. */
    bool ended;
    atomic_bool stop; /* Ends another thread's wait for a line. */
} cli_list;

/* "-" is standard input. These report a failure. After one of the list itself, it has ended. */
cli_exit cli_list_open(cli_list *list, const char *path);

/* Waits for one line, and adds what it names, if anything. */
cli_exit cli_list_read_line(cli_list *list, cli_inputs *inputs);
cli_exit cli_list_read_all(cli_list *list, cli_inputs *inputs);

void cli_list_close(cli_list *list);

#endif
