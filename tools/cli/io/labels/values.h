/* The numbers, marks and lines in label files, and the boxes around shapes. */
#ifndef CLI_LABELS_VALUES_H
#define CLI_LABELS_VALUES_H

#include "io/labels/labels.h"

/* A finite number in C's decimal syntax, and nothing else. */
bool cli_parse_coordinate(const char *text, double *value);

/* 0, 1, true, false, yes or no, in any letter case. Empty is false. */
bool cli_parse_mark(const char *text, bool *value);

/* Cuts the white space off both ends. */
char *cli_trim(char *text);

/* Cuts off the next line, whatever ends it, and trims it. NULL at the end. */
char *cli_next_line(char **rest);

bool cli_is_utf8(const char *text);

/* A size that a file states, or 0 x 0 if no picture could have it. */
vks_size cli_stated_size(double width, double height);

/* It begins zeroed. */
typedef struct cli_bounds {
    double left, top, right, bottom;
    size_t points;
} cli_bounds;

void cli_add_point(cli_bounds *bounds, double x, double y);
cli_label cli_label_around(const cli_bounds *bounds);
cli_label cli_centred_label(double x, double y, double width, double height);

/* The bounds of a box, or of the ellipse inside it, once it has turned about its centre. */
cli_label cli_turned_label(cli_label label, double degrees, bool is_round);

#endif
