/* A number for each of many texts. */
#ifndef CLI_LABELS_INDEX_H
#define CLI_LABELS_INDEX_H

#include "support/report.h"

#define CLI_UNSET SIZE_MAX

typedef struct cli_entry {
    size_t value; /* CLI_UNSET in a new entry. */
    const char *text;
} cli_entry;

/* It begins zeroed. */
typedef struct cli_index {
    void *tree;
    size_t count;
} cli_index;

/* Finds the entry or makes it. It lasts as long as the index. Reports a failure. */
cli_exit cli_index_get(cli_index *index, const char *text, cli_entry **entry);

void cli_index_free(cli_index *index);

#endif
