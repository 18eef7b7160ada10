/* File names and folders. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "support/report.h"

#include <limits.h>

/* Whether the path is "-". */
bool cli_is_standard_stream(const char *path);

/* What messages call an input: its path, or "standard input". */
const char *cli_input_name(const char *path);

const char *cli_base_name(const char *path);

/* From the base name's last dot, or the empty end of the path. */
const char *cli_extension(const char *path);

/* In any letter case. `extension` includes its dot. */
bool cli_has_extension(const char *path, const char *extension);

/* These return false and set errno if they fail. */
bool cli_join_path(char path[PATH_MAX], const char *folder, const char *name);
bool cli_make_folders(const char *path);

bool cli_is_folder(const char *path);

#endif
