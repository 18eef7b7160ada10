/* The splits that a data.yaml or an obj.data names, each a folder of pictures or a list. */
#ifndef CLI_LABELS_YOLO_SPLITS_H
#define CLI_LABELS_YOLO_SPLITS_H

#include "io/labels/reader.h"

typedef struct cli_split {
    const char *key, *path;
    size_t line;
} cli_split;

/* It begins zeroed. A key may have several paths. */
typedef struct cli_splits {
    const char *root; /* What the paths start from, or NULL. */
    cli_split items[64];
    size_t count;
} cli_splits;

cli_exit cli_add_split(const cli_label_reader *reader, cli_splits *splits, cli_split split);

/* Reads the split that suits the dataset's purpose, and notes the files of the others. A
 * description that has only classes stands for its folder. */
cli_exit cli_read_splits(cli_label_reader *reader, const cli_splits *splits);

/* Finds a file or folder that the current file names, under `root` unless that is NULL. */
bool cli_find_described(const cli_label_reader *reader, const char *root, const char *name,
                        char path[PATH_MAX]);

#endif
