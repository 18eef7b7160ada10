/* A split as a list: of pictures that have YOLO files, or of the ids of Pascal VOC files. */
#include "io/labels/formats/formats.h"
#include "io/labels/layout.h"

#include <string.h>

static bool find_voc_folder(char annotations[PATH_MAX], const char *folder) {
    return cli_find_folder(annotations, folder, "../../Annotations") ||
           cli_find_folder(annotations, folder, "../Annotations") ||
           cli_find_folder(annotations, folder, "Annotations");
}

/* A class's own list has a mark after each id, which only repeats what the XML says. */
static void cut_mark(char *line) {
    char *mark = line + strlen(line);
    while (mark > line && !strchr(" \t", mark[-1]))
        mark--;
    if (mark > line && (!strcmp(mark, "1") || !strcmp(mark, "0") || !strcmp(mark, "-1")))
        *mark = '\0';
}

static bool find_id(char path[PATH_MAX], const char *annotations, const char *id) {
    char clean[PATH_MAX], name[PATH_MAX];
    return cli_clean_name(clean, id) && ((snprintf(name, sizeof name, "%s.xml", clean) < PATH_MAX &&
                                          cli_find_file(path, annotations, name)) ||
                                         (cli_with_extension(name, cli_base_name(clean), ".xml") &&
                                          cli_find_file(path, annotations, name)));
}

static bool find_voc_file(char path[PATH_MAX], const char *annotations, const char *line) {
    char id[PATH_MAX];
    if (!cli_join_path(id, "", line))
        return false;
    cut_mark(id);
    return find_id(path, annotations, line) || find_id(path, annotations, id);
}

static cli_exit read_voc_entry(cli_label_reader *reader, size_t number, const char *annotations,
                               const char *line) {
    char path[PATH_MAX];
    if (!find_voc_file(path, annotations, line))
        return cli_bad_labels(reader, number, "there is no XML file for '%.200s' in %s", line,
                              annotations);
    return cli_read_label_file(reader, (cli_label_file){.path = path, .is_one_of_many = true},
                               cli_read_xml);
}

/* The label file of the picture `name` lies beside it, or in the twin of its folder. */
static bool find_yolo_file(char path[PATH_MAX], const char *folder, const char *name) {
    char beside[PATH_MAX], twin[PATH_MAX];
    if (!cli_with_extension(beside, name, ".txt"))
        return false;
    return ((cli_swap_folder(twin, beside, "images", "labels") ||
             cli_swap_folder(twin, beside, "JPEGImages", "labels")) &&
            cli_find_file(path, folder, twin)) ||
           cli_find_file(path, folder, beside);
}

/* With --images, the labels may have stayed near the list while the pictures moved. */
static bool find_near_list(char path[PATH_MAX], const char *folder, const char *line) {
    char clean[PATH_MAX];
    if (!cli_clean_name(clean, line))
        return false;
    for (const char *tail = clean; tail; tail = strchr(tail, '/')) {
        tail = cli_skip_dots(tail);
        if (find_yolo_file(path, folder, tail))
            return true;
    }
    return false;
}

static cli_exit read_yolo_entry(cli_label_reader *reader, size_t number, const char *folder,
                                const char *line) {
    size_t picture = 0;
    char path[PATH_MAX];
    CLI_TRY(cli_add_picture(reader, (cli_picture_name){line, .line = number}, &picture));
    const bool is_found = picture != CLI_NO_PICTURE;
    if (((reader->images || !is_found) && find_near_list(path, folder, line)) ||
        (is_found && find_yolo_file(path, "", reader->dataset->pictures[picture].path)))
        return cli_read_label_file(
            reader, (cli_label_file){.path = path, .listed_picture = &picture}, cli_read_yolo);
    reader->unlabelled_count += is_found;
    return CLI_OK;
}

static bool names_picture(const char *line) {
    char clean[PATH_MAX];
    return cli_clean_name(clean, line) && cli_image_has_extension(clean);
}

/* The first entry shows the kind of list. `annotations` is left empty for YOLO. */
static cli_exit choose_kind(cli_label_reader *reader, size_t number, const char *folder,
                            const char *line, char annotations[PATH_MAX]) {
    char path[PATH_MAX];
    if (find_voc_folder(annotations, folder) &&
        (!names_picture(line) || find_voc_file(path, annotations, line)))
        return CLI_OK;
    if (find_voc_file(path, folder, line) && cli_join_path(annotations, *folder ? folder : ".", ""))
        return CLI_OK;
    *annotations = '\0';
    if (!names_picture(line))
        return cli_bad_labels(reader, number,
                              "'%.60s' is no picture, and no id of a file in a folder Annotations. "
                              "A table needs the header image,x,y,w,h or image,xmin,ymin,xmax,ymax",
                              line);
    CLI_TRY(cli_find_yolo_names(reader));
    reader->yolo_was_sought = reader->yolo_classes != NULL;
    return cli_add_picture_folder(reader, folder, "..");
}

cli_exit cli_read_picture_list(cli_label_reader *reader) {
    CLI_TRY(cli_require_text(reader));
    char folder[PATH_MAX], annotations[PATH_MAX];
    if (!cli_folder_of(folder, reader->file->path))
        *folder = '\0';
    size_t number = 1, count = 0;
    for (char *rest = reader->file->text, *line = NULL; (line = cli_next_line(&rest)); number++) {
        if (cli_names_nothing(line))
            continue;
        if (!count++)
            CLI_TRY(choose_kind(reader, number, folder, line, annotations));
        CLI_TRY(*annotations ? read_voc_entry(reader, number, annotations, line)
                             : read_yolo_entry(reader, number, folder, line));
    }
    return CLI_OK;
}
