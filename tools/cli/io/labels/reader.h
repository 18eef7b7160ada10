/* What the readers of the label formats share. All of these report their own failures. A message
 * names the file being read, and a line unless that is 0. */
#ifndef CLI_LABELS_READER_H
#define CLI_LABELS_READER_H

#include "io/labels/index.h"
#include "io/labels/values.h"
#include "io/names.h"

enum {
    CLI_MAX_LABEL_BYTES = 1 << 30,
    CLI_MAX_LABEL_NESTING = 32,
    CLI_MAX_CLASSES = 4096,
    CLI_MAX_PICTURE_FOLDERS = 8,
    CLI_MOST_NAMED = 10 /* Of the things that messages list. */
};

/* In the place of a picture's number, if it is missing. */
#define CLI_NO_PICTURE (SIZE_MAX - 1)

/* Something that is reported once for a file. */
typedef struct cli_tally {
    size_t count, first_line;
} cli_tally;

static inline void cli_count(cli_tally *tally, size_t line) {
    if (!tally->count++)
        tally->first_line = line;
}

typedef struct cli_label_file {
    const char *path;
    bool is_one_of_many; /* It lies in a folder that should have a file for each picture. */
    const size_t *listed_picture; /* The one that it is for, if a list has said so. */

    char *text; /* After any byte-order mark. */
    size_t size;

    char *folders[CLI_MAX_PICTURE_FOLDERS]; /* Where its pictures may be, the likeliest first. */
    size_t folder_count;
    cli_index names;                /* The picture that each name stands for. */
    const cli_entry *first_dropped; /* The leading folders that its first name lost. */
    cli_tally other_dropped, outside;

    size_t first_box;
    bool takes_fractions; /* Boxes that all lie from 0 to 1 can mean only one thing. */
    cli_tally in_pixels, in_fractions, classless, boxless;
} cli_label_file;

/* A set of --class options has a bit for each. */
typedef struct cli_classes {
    cli_index spellings; /* The set that each matches. */
    cli_index folded;    /* Without case or Unicode form. */
    char listed[768];
    size_t met;   /* Those that a box has. */
    size_t named; /* Those that are a class's name in this --boxes, and so no class's number. */
} cli_classes;

typedef struct cli_read_box {
    cli_label label;
    size_t picture;
    size_t by_number; /* The options that want it, if they do so by its class's number alone. */
} cli_read_box;

typedef struct cli_label_reader {
    cli_dataset *dataset;
    cli_file_set *files;
    bool only_gathers_files; /* For the splits that are not used. */
    const char *images;      /* Or NULL. */
    cli_label_file *file;
    int depth; /* Of folders. */

    cli_index identities; /* Each picture's number. */
    cli_index prefixes;
    const cli_entry **dropped; /* For each picture, the leading folders that its name lost. */
    size_t missing_count, warning_count, unlabelled_count;

    cli_classes classes;
    cli_read_box *boxes; /* Of this --boxes. */
    size_t box_count;

    cli_index yolo_names;
    const cli_entry **yolo_classes; /* NULL, or one for each number below CLI_MAX_CLASSES. */
    bool yolo_has_keypoints, yolo_was_sought;
    bool yolo_is_described; /* A data.yaml or obj.data is being followed. */
} cli_label_reader;

typedef cli_exit cli_format_reader(cli_label_reader *reader);

/* ---- Files (reader.c) ---- */

/* Makes `file`, of which the first fields are set, the one being read until `format` returns. */
cli_exit cli_read_label_file(cli_label_reader *reader, cli_label_file file,
                             cli_format_reader *format);

/* Fails for a zero byte, as UTF-16 has. */
cli_exit cli_require_text(const cli_label_reader *reader);

/* Fails if the file is one of many, since `format` holds a whole data set. */
cli_exit cli_require_alone(const cli_label_reader *reader, const char *format);

/* Returns CLI_BAD_INPUT. */
cli_exit cli_bad_labels(const cli_label_reader *reader, size_t line, const char *format, ...)
    CLI_PRINTF(3);

/* Only the first few are shown. */
void cli_warn_of_labels(cli_label_reader *reader, size_t line, const char *format, ...)
    CLI_PRINTF(3);

void cli_label_reader_free(cli_label_reader *reader);

/* ---- Pictures (lookup.c) ---- */

typedef struct cli_picture_name {
    const char *name;
    bool by_file; /* The picture may also be the one that is named like the label file. */
    vks_size stated_size;
    size_t line;
} cli_picture_name;

/* Finds a picture and gives its number in the dataset. A missing one is reported, but is no
 * failure. */
cli_exit cli_add_picture(cli_label_reader *reader, cli_picture_name given, size_t *picture);

/* For a file of one picture, which gets all the boxes that the file has added. */
cli_exit cli_add_own_picture(cli_label_reader *reader, const char *name, vks_size stated_size);

/* Adds a picture with no objects, unless it is there already. */
cli_exit cli_add_background(cli_label_reader *reader, const char *path);

/* Adds a place in which to look for the file's pictures, if it exists and --images is not given. */
cli_exit cli_add_picture_folder(cli_label_reader *reader, const char *folder, const char *name);

bool cli_pictures_have_folder(cli_label_reader *reader, const char *name);

/* ---- Boxes and classes (boxes.c) ---- */

/* Adds a box if its class is wanted. `number` names the class too, and may be NULL. */
cli_exit cli_add_box(cli_label_reader *reader, size_t line, size_t picture, const char *class_name,
                     const char *number, cli_label label);

/* Makes a class's name known, whether or not a box has it. */
cli_exit cli_declare_class(cli_label_reader *reader, size_t line, const char *name);

/* For the end of a file, of a --boxes, and of them all. */
cli_exit cli_settle_units(cli_label_reader *reader);
cli_exit cli_hand_out_boxes(cli_label_reader *reader);
cli_exit cli_check_classes(const cli_label_reader *reader);

#endif
