/* What the readers of the label formats share. All of these report their own failures. */
#ifndef CLI_LABELS_READER_H
#define CLI_LABELS_READER_H

#include "io/labels/labels.h"

typedef struct cli_label_reader {
    cli_dataset *dataset;
    char *folder;     /* Of the pictures. */
    const char *path; /* The file being read, */
    char *text;       /* and its content, after any byte-order mark. */
    size_t size;

    char **classes; /* Every class met. */
    size_t class_count;
    bool class_met[CLI_MAX_REPEATS]; /* For each --class. */
    char **yolo_names;               /* From classes.txt. */
    size_t yolo_name_count;
} cli_label_reader;

cli_exit cli_read_csv(cli_label_reader *reader);
cli_exit cli_read_voc(cli_label_reader *reader);
cli_exit cli_read_coco(cli_label_reader *reader);
cli_exit cli_read_yolo(cli_label_reader *reader);
cli_exit cli_read_yolo_names(cli_label_reader *reader);

/* Reports a fault of the file being read, at a line unless that is 0. Returns CLI_BAD_INPUT. */
cli_exit cli_bad_labels(const cli_label_reader *reader, size_t line, const char *format, ...)
    CLI_PRINTF(3);

/* Appends a picture to the dataset; its entries are merged later. With `by_file`, the picture may
 * also be the one that is named like the label file. */
cli_exit cli_add_picture(cli_label_reader *reader, const char *name, bool by_file,
                         vks_size stated_size);

/* Adds a box to a picture if its class, which `alias` names too, is wanted. Both may be NULL. */
cli_exit cli_add_label(cli_label_reader *reader, size_t picture, const char *class_name,
                       const char *alias, cli_label label);

/* A finite number in C's decimal syntax, and nothing else. */
bool cli_parse_coordinate(const char *text, double *value);

/* 0, 1, true, false, yes or no, in any letter case. Empty is false. */
bool cli_parse_mark(const char *text, bool *value);

/* Cuts the white space off both ends. */
char *cli_trim(char *text);

/* A size that a file states, or 0 x 0 if no picture could have it. */
vks_size cli_stated_size(double width, double height);

#endif
