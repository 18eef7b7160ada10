/* File names as people type them into lists and label files, often on another system. */
#ifndef CLI_NAMES_H
#define CLI_NAMES_H

#include "io/paths.h"

/* What follows a UTF-8 byte-order mark, or all of the text. */
char *cli_skip_byte_order_mark(char *text);

/* Whether a line of a list is blank, or a comment that begins with '#'. */
bool cli_names_nothing(const char *line);

/* Drops the white space and quotes around a name, and turns its backslashes into slashes. False if
 * it is then empty, or too long. */
bool cli_clean_name(char clean[PATH_MAX], const char *name);

/* Finds the file or folder that `name` means in `folder`, which is "" for the working one or for an
 * absolute name. The exact name comes first, then the clean one. In that, accents may be composed
 * or, as macOS stores them, decomposed. */
bool cli_find_typed(char path[PATH_MAX], const char *folder, const char *name);

#endif
