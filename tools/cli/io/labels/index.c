#include "io/labels/index.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_entries(const void *left, const void *right) {
    const cli_entry *a = left, *b = right;
    return strcmp(a->text, b->text);
}

cli_exit cli_index_get(cli_index *index, const char *text, cli_entry **entry) {
    cli_entry *const *known = tfind(&(cli_entry){.text = text}, &index->tree, compare_entries);
    if (known) {
        *entry = *known;
        return CLI_OK;
    }
    const size_t size = strlen(text) + 1;
    cli_entry *added = malloc(sizeof *added + size);
    if (!added)
        return cli_out_of_memory();
    *added = (cli_entry){CLI_UNSET, memcpy(added + 1, text, size)};
    if (!tsearch(added, &index->tree, compare_entries)) {
        free(added);
        return cli_out_of_memory();
    }
    index->count++;
    *entry = added;
    return CLI_OK;
}

void cli_index_free(cli_index *index) {
    while (index->tree) {
        cli_entry *entry = *(cli_entry **)index->tree;
        (void)tdelete(entry, &index->tree, compare_entries);
        free(entry);
    }
    index->count = 0;
}
