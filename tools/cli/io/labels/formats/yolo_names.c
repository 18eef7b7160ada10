/* The names of YOLO's classes, which stand in a file of their own. */
#include "io/labels/formats/formats.h"
#include "io/labels/layout.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The deepest layout is ROOT/train/labels/SUBFOLDER. */
enum { MOST_LEVELS_UP = 3 };

static const char *const descriptions[] = {"data.yaml", "data.yml", "dataset.yaml", "obj.data"};
static const char *const name_lists[] = {"classes.txt", "obj.names", "classes.names",
                                         "_darknet.labels"};

static bool is_among(const char *path, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(cli_base_name(path), names[i]) == 0)
            return true;
    return false;
}

bool cli_is_yolo_description(const char *path) {
    return is_among(path, descriptions, CLI_COUNT(descriptions));
}

bool cli_is_yolo_names(const char *path) {
    return is_among(path, name_lists, CLI_COUNT(name_lists));
}

void cli_forget_yolo_description(cli_label_reader *reader) {
    free(reader->yolo_classes);
    reader->yolo_classes = NULL;
    reader->yolo_has_keypoints = reader->yolo_is_described = reader->yolo_was_sought = false;
}

cli_exit cli_name_yolo_class(cli_label_reader *reader, size_t line, size_t number,
                             const char *name) {
    if (number >= CLI_MAX_CLASSES)
        return cli_bad_labels(reader, line, "there are more than %d classes", CLI_MAX_CLASSES);
    if (!reader->yolo_classes)
        reader->yolo_classes = calloc(CLI_MAX_CLASSES, sizeof(cli_entry *));
    if (!reader->yolo_classes)
        return cli_out_of_memory();
    if (reader->yolo_classes[number])
        return cli_bad_labels(reader, line, "class %zu has a name already", number);
    cli_entry *entry = NULL;
    CLI_TRY(cli_index_get(&reader->yolo_names, name, &entry));
    reader->yolo_classes[number] = entry;
    return cli_declare_class(reader, line, name);
}

static cli_exit read_names(cli_label_reader *reader) {
    CLI_TRY(cli_require_text(reader));
    size_t number = 1, count = 0;
    for (char *rest = reader->file->text, *line = NULL; (line = cli_next_line(&rest)); number++)
        if (*line)
            CLI_TRY(cli_name_yolo_class(reader, number, count++, line));
    return CLI_OK;
}

cli_exit cli_read_yolo_names(cli_label_reader *reader, const char *path) {
    if (reader->yolo_classes)
        return cli_file_set_add(reader->files, path);
    return cli_read_label_file(reader, (cli_label_file){.path = path}, read_names);
}

static cli_exit look_in(cli_label_reader *reader, const char *folder) {
    char path[PATH_MAX];
    for (size_t i = 0; i < CLI_COUNT(name_lists); i++)
        if (cli_find_file(path, folder, name_lists[i]))
            CLI_TRY(cli_read_yolo_names(reader, path));
    for (size_t i = 0; i < CLI_COUNT(descriptions); i++)
        if (!cli_has_extension(descriptions[i], ".data") &&
            cli_find_file(path, folder, descriptions[i]))
            return cli_read_label_file(reader, (cli_label_file){.path = path},
                                       cli_read_yolo_yaml_names);
    return CLI_OK;
}

/* Above any other folder, a file of names may be another data set's. */
static bool is_part_of_export(const char *folder) {
    char real[PATH_MAX], twin[PATH_MAX];
    if (!realpath(*folder ? folder : ".", real))
        return false;
    const char *name = cli_base_name(real);
    return cli_is_split(name) || !strcmp(name, "labels") || !strcmp(name, "obj") ||
           !strncmp(name, "obj_", 4) || cli_find_picture_twin(twin, real);
}

cli_exit cli_find_yolo_names(cli_label_reader *reader) {
    char folder[PATH_MAX], parent[PATH_MAX];
    if (reader->yolo_was_sought || !cli_folder_of(folder, reader->file->path))
        return CLI_OK;
    reader->yolo_was_sought = true;
    for (int level = 0; level <= MOST_LEVELS_UP && !reader->yolo_classes; level++) {
        CLI_TRY(look_in(reader, folder));
        if (!is_part_of_export(folder) || !cli_join_path(parent, folder, ".."))
            break;
        memcpy(folder, parent, strlen(parent) + 1);
    }
    return CLI_OK;
}
