/* Where the labelling tools put things. Each function fails if a path would be too long. */
#ifndef CLI_LABELS_LAYOUT_H
#define CLI_LABELS_LAYOUT_H

#include "io/labels/labels.h"
#include "io/names.h"

/* The folder that holds `path`. It is "" for the working one. */
bool cli_folder_of(char folder[PATH_MAX], const char *path);

bool cli_with_extension(char result[PATH_MAX], const char *path, const char *extension);

/* `path` with its last folder named `from` changed to `to`. False if it has none. */
bool cli_swap_folder(char result[PATH_MAX], const char *path, const char *from, const char *to);

/* The existing folder of pictures that goes with a folder of labels, as images/train does with
 * labels/train, and the reverse. */
bool cli_find_picture_twin(char twin[PATH_MAX], const char *folder);
bool cli_find_label_twin(char twin[PATH_MAX], const char *folder);

/* These two find a name as cli_find_typed does. */
bool cli_find_file(char path[PATH_MAX], const char *folder, const char *name);
bool cli_find_folder(char path[PATH_MAX], const char *folder, const char *name);

/* What follows any leading "/", "./" and "../". */
const char *cli_skip_dots(const char *name);

/* Whether a key, list or folder is named as a split is: "val", "test.txt", "obj_train_data". */
bool cli_is_split(const char *name);

/* How well such a split suits the dataset's purpose. 0: not at all. */
int cli_rate_split(const cli_dataset *dataset, const char *name);

#endif
