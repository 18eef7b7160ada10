/* Reads what --boxes names, in whatever format and layout it is. */
#ifndef CLI_LABELS_SOURCES_H
#define CLI_LABELS_SOURCES_H

#include "io/labels/reader.h"

/* A file or a folder. */
cli_exit cli_read_label_source(cli_label_reader *reader, const char *path);

cli_exit cli_read_label_folder(cli_label_reader *reader, const char *folder);

/* Lets the content choose a file's reader. */
cli_exit cli_read_any_format(cli_label_reader *reader);

#endif
