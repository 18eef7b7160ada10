#include "io/file_set.h"

#include "io/paths.h"

#include <search.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct identity {
    dev_t device;
    ino_t inode;
} identity;

static bool identify(const char *path, identity *file) {
    struct stat info;
    if (!path || (cli_is_standard_stream(path) ? fstat(STDIN_FILENO, &info) : stat(path, &info)) ||
        !S_ISREG(info.st_mode))
        return false;
    *file = (identity){info.st_dev, info.st_ino};
    return true;
}

static int compare_identities(const void *left, const void *right) {
    const identity *a = left, *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

cli_exit cli_file_set_add(cli_file_set *set, const char *path) {
    identity file;
    if (!identify(path, &file) || tfind(&file, &set->tree, compare_identities))
        return CLI_OK;
    identity *kept = malloc(sizeof *kept);
    if (!kept)
        return cli_out_of_memory();
    *kept = file;
    if (tsearch(kept, &set->tree, compare_identities))
        return CLI_OK; // NOLINT(clang-analyzer-unix.Malloc): the tree keeps it.
    free(kept);
    return cli_out_of_memory();
}

bool cli_file_set_has(const cli_file_set *set, const char *path) {
    identity file;
    return identify(path, &file) && tfind(&file, &set->tree, compare_identities);
}

void cli_file_set_free(cli_file_set *set) {
    while (set->tree) {
        identity *file = *(identity **)set->tree;
        (void)tdelete(file, &set->tree, compare_identities);
        free(file);
    }
}

cli_exit cli_check_not_input(const cli_file_set *inputs, const char *path) {
    if (!cli_file_set_has(inputs, path))
        return CLI_OK;
    cli_report("%s: this is an input, so it is not overwritten", path);
    return CLI_BAD_INPUT;
}
