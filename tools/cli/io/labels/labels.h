/* Labelled pictures, from the files of the labelling tools. The pictures are sorted, so
 * their order in the files never shows in the result. */
#ifndef CLI_LABELS_LABELS_H
#define CLI_LABELS_LABELS_H

#include "io/image/image.h"
#include "io/outputs.h"
#include "support/options.h"

#include <vksight/learn.h>

typedef struct cli_label {
    double x, y, width, height; /* As in the file, but counted from 0. */
    bool relative;              /* In fractions of the picture's sides. */
    vks_label_kind kind;
} cli_label;

typedef struct cli_picture {
    char *path;
    cli_label *labels;
    size_t label_count;
    vks_size stated_size; /* What the labels say, or 0 x 0. */
    vks_size size;        /* 0 x 0 until it has been read. */
    bool unusable;
} cli_picture;

/* It begins zeroed. */
typedef struct cli_dataset {
    cli_texts boxes, images, classes, backgrounds;
    bool is_for_training; /* Chooses among a data set's splits. */

    cli_picture *pictures;
    size_t count;
    cli_file_set files; /* All that the labels refer to, in unused splits too. */
    cli_exit status;    /* A failure if any picture was left out. */
} cli_dataset;

/* --boxes, --images, --class and --backgrounds. */
void cli_add_dataset_options(cli_parser *parser, cli_dataset *dataset);

/* Checks the options and reads the labels, but no picture. Reports a failure. */
cli_exit cli_dataset_open(cli_dataset *dataset, const cli_parser *parser);

/* What messages call it. */
const char *cli_dataset_name(const cli_dataset *dataset);

/* Checks, before the long work, that `path` can be written and is none of the dataset's files. */
cli_exit cli_check_output(const cli_dataset *dataset, const char *path);

/* The same for a picture, which may be NULL, that the option of this name asks for. */
cli_exit cli_check_drawing(const cli_dataset *dataset, const cli_command *command,
                           const char *option, const char *path);

void cli_dataset_free(cli_dataset *dataset);

#endif
