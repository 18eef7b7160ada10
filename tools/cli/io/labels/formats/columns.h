/* What the headings of a table of boxes mean. */
#ifndef CLI_LABELS_COLUMNS_H
#define CLI_LABELS_COLUMNS_H

#include "io/labels/reader.h"

enum { CLI_ABSENT = -1 };

typedef enum cli_box_form { CLI_CORNER_AND_SIZE, CLI_CORNERS, CLI_CENTRE_AND_SIZE } cli_box_form;

/* Places in a row, or CLI_ABSENT. */
typedef struct cli_columns {
    int count; /* 0 until the header is found. */
    cli_box_form form;
    int image, box[4], picture_size[2], class_name, class_number, difficult, crowd;
    bool size_may_be_the_box; /* `picture_size` is only named width and height. */
} cli_columns;

/* Whether the cells name a picture's column and a box's. */
bool cli_is_header(char *const *cells, int count);

/* The columns that half a header lacks, in words. NULL for any other row. */
const char *cli_header_lacks(char *const *cells, int count);

/* Fails if a header is ambiguous. */
cli_exit cli_read_header(const cli_label_reader *reader, size_t line, char *const *cells, int count,
                         cli_columns *columns);

void cli_name_ignored_columns(const cli_label_reader *reader, char *const *cells,
                              const cli_columns *columns);

#endif
