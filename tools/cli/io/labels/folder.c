/* Finds the labels in a folder: its own files, or those that an export's layout leads to. */
#include "io/labels/formats/formats.h"
#include "io/labels/layout.h"
#include "io/labels/sources.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct listing {
    const char *folder;
    struct dirent **entries;
    int count;
} listing;

typedef bool file_filter(const char *path);

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strncasecmp(entry->d_name, "readme", 6) != 0;
}

static cli_exit open_listing(listing *list, const char *folder) {
    *list = (listing){.folder = folder};
    list->count = scandir(folder, &list->entries, is_visible, alphasort);
    if (list->count >= 0)
        return CLI_OK;
    cli_report("%s: cannot read the folder: %s", folder, strerror(errno));
    return CLI_BAD_INPUT;
}

static void close_listing(listing *list) {
    for (int i = 0; i < list->count; i++)
        free(list->entries[i]);
    free(list->entries);
}

/* Gives the next entry from `*at` on that passes the filter. */
static bool next_entry(const listing *list, int *at, file_filter *filter, char path[PATH_MAX]) {
    while (*at < list->count)
        if (cli_join_path(path, list->folder, list->entries[(*at)++]->d_name) && filter(path))
            return true;
    return false;
}

static bool find_entry(const listing *list, file_filter *filter, char path[PATH_MAX]) {
    return next_entry(list, &(int){0}, filter, path);
}

static bool is_xml(const char *path) {
    return cli_has_extension(path, ".xml");
}

static bool is_json(const char *path) {
    return cli_has_extension(path, ".json");
}

static bool is_table(const char *path) {
    return cli_has_extension(path, ".csv") || cli_has_extension(path, ".tsv");
}

static bool has_yolo_boxes(const char *path) {
    char head[512] = "", found[PATH_MAX];
    if (!cli_has_extension(path, ".txt") || cli_is_yolo_names(path) ||
        !cli_find_file(found, "", path))
        return false;
    FILE *stream = fopen(path, "rb");
    if (stream) {
        (void)!fread(head, 1, sizeof head - 1, stream);
        (void)fclose(stream);
    }
    char *text = cli_trim(cli_skip_byte_order_mark(head));
    return *text ? cli_looks_like_yolo(text) : !cli_is_split(cli_base_name(path));
}

/* Any other text file is read, so that a damaged one gets its message. */
static bool is_yolo(const char *path) {
    const char *name = cli_base_name(path);
    if (cli_is_split(name) || strcasecmp(name, "labels.txt") == 0)
        return has_yolo_boxes(path);
    return cli_has_extension(path, ".txt") && !cli_is_yolo_names(path);
}

static bool is_split_list(const char *path) {
    return cli_is_split(cli_base_name(path)) && cli_has_extension(path, ".txt");
}

static bool is_split_folder(const char *path) {
    return cli_is_split(cli_base_name(path)) && cli_is_folder(path);
}

static bool is_picture(const char *path) {
    char found[PATH_MAX];
    return !cli_has_extension(path, ".txt") && cli_find_file(found, "", path) &&
           cli_image_is_likely(path);
}

static bool has_pictures(const listing *list) {
    char path[PATH_MAX];
    return find_entry(list, is_picture, path);
}

/* In a YOLO export, a picture with no objects needs no label file. */
static cli_exit add_unlabelled(cli_label_reader *reader, const char *folder) {
    listing list;
    CLI_TRY(open_listing(&list, folder));
    const size_t before = reader->dataset->count;
    cli_exit status = CLI_OK;
    char path[PATH_MAX];
    for (int at = 0; status == CLI_OK && next_entry(&list, &at, is_picture, path);)
        status = cli_add_background(reader, path);
    reader->unlabelled_count += reader->dataset->count - before;
    close_listing(&list);
    return status;
}

// NOLINTBEGIN(misc-no-recursion): cli_read_label_folder bounds the depth.

/* --images follows, if it has a folder of that name too. */
static cli_exit descend(cli_label_reader *reader, const char *path) {
    const char *outer = reader->images;
    char images[PATH_MAX];
    if (outer && cli_find_folder(images, outer, cli_base_name(path)))
        reader->images = images;
    const cli_exit status = cli_read_label_folder(reader, path);
    reader->images = outer;
    return status;
}

static bool holds_labels(const char *folder) {
    listing list;
    char path[PATH_MAX];
    if (open_listing(&list, folder) != CLI_OK)
        return false;
    const bool found = find_entry(&list, is_xml, path) || find_entry(&list, is_yolo, path) ||
                       find_entry(&list, is_json, path) || find_entry(&list, cli_is_folder, path);
    close_listing(&list);
    return found;
}

/* A subfolder belongs to the data set if the pictures have one of its name. Others, such as a
 * backup, do not. */
static cli_exit read_subfolders(cli_label_reader *reader, const listing *list,
                                const char *pictures) {
    char path[PATH_MAX], twin[PATH_MAX];
    for (int at = 0; next_entry(list, &at, cli_is_folder, path);)
        if (cli_find_folder(twin, pictures, cli_base_name(path)) && holds_labels(path))
            CLI_TRY(descend(reader, path));
    return CLI_OK;
}

static cli_exit read_files(cli_label_reader *reader, const listing *list, file_filter *filter) {
    char path[PATH_MAX], twin[PATH_MAX];
    int count = 0;
    for (int at = 0; count < 2 && next_entry(list, &at, filter, path);)
        count++;
    cli_format_reader *format = filter == is_yolo  ? cli_read_yolo
                                : filter == is_xml ? cli_read_xml
                                                   : cli_read_any_format;
    for (int at = 0; next_entry(list, &at, filter, path);)
        CLI_TRY(cli_read_label_file(
            reader, (cli_label_file){.path = path, .is_one_of_many = count > 1}, format));
    const bool has_twin = cli_find_picture_twin(twin, list->folder) && !has_pictures(list);
    const char *pictures = reader->images ? reader->images : has_twin ? twin : list->folder;
    const bool is_export = reader->yolo_is_described || (has_twin && !reader->images);
    if (has_twin || reader->yolo_is_described)
        CLI_TRY(read_subfolders(reader, list, pictures));
    return filter == is_yolo && is_export ? add_unlabelled(reader, pictures) : CLI_OK;
}

/* `path` is left empty if no entry suits. */
static cli_exit choose_split(const cli_label_reader *reader, const listing *list,
                             file_filter *filter, char chosen[PATH_MAX]) {
    char path[PATH_MAX], rival[PATH_MAX] = "";
    int best = 0;
    *chosen = '\0';
    for (int at = 0; next_entry(list, &at, filter, path);) {
        const int rating = cli_rate_split(reader->dataset, cli_base_name(path));
        if (rating > best)
            *rival = '\0';
        if (rating && rating >= best)
            memcpy(rating > best ? chosen : rival, path, strlen(path) + 1);
        best = rating > best ? rating : best;
    }
    if (*rival) {
        cli_report("%s: either %s or %s could be meant; name one with --boxes", list->folder,
                   cli_base_name(chosen), cli_base_name(rival));
        return CLI_BAD_INPUT;
    }
    if (*chosen)
        cli_report("%s: using %s", list->folder, chosen);
    return CLI_OK;
}

static cli_exit choose_voc_split(const cli_label_reader *reader, const char *folder,
                                 char chosen[PATH_MAX]) {
    char sets[PATH_MAX];
    listing list;
    if (!cli_find_folder(sets, folder, "ImageSets/Main"))
        return CLI_OK;
    CLI_TRY(open_listing(&list, sets));
    const cli_exit status = choose_split(reader, &list, is_split_list, chosen);
    close_listing(&list);
    return status;
}

static bool is_label_folder(const char *path) {
    const char *name = cli_base_name(path);
    return (!strcmp(name, "labels") || !strcasecmp(name, "annotations")) && cli_is_folder(path);
}

/* For a folder that has no VOC or YOLO files of its own. */
static cli_exit follow_layout(cli_label_reader *reader, const listing *list) {
    char path[PATH_MAX] = "";
    if (!reader->yolo_is_described && find_entry(list, cli_is_yolo_description, path))
        return cli_read_label_source(reader, path);
    CLI_TRY(choose_split(reader, list, is_split_list, path));
    if (!*path)
        CLI_TRY(choose_voc_split(reader, list->folder, path));
    if (*path)
        return cli_read_label_file(reader, (cli_label_file){.path = path}, cli_read_picture_list);
    if (find_entry(list, is_label_folder, path))
        return descend(reader, path);
    if (find_entry(list, is_json, path))
        return read_files(reader, list, is_json);
    CLI_TRY(choose_split(reader, list, is_split_folder, path));
    if (*path)
        return descend(reader, path);
    if (find_entry(list, is_table, path))
        return read_files(reader, list, is_table);
    if (cli_find_label_twin(path, list->folder))
        return cli_read_label_folder(reader, path);
    if (find_entry(list, is_yolo, path) || (reader->yolo_is_described && has_pictures(list)) ||
        (cli_find_picture_twin(path, list->folder) && !find_entry(list, is_split_folder, path)))
        return read_files(reader, list, is_yolo);
    cli_report("%s: the folder has no labels (.xml, .txt, .json or .csv)%s", list->folder,
               find_entry(list, is_split_folder, path) ? ", and no split to train on" : "");
    return CLI_BAD_INPUT;
}

static cli_exit read_listing(cli_label_reader *reader, const listing *list) {
    char xml[PATH_MAX], text[PATH_MAX];
    const bool has_xml = find_entry(list, is_xml, xml);
    if (has_xml && find_entry(list, has_yolo_boxes, text)) {
        cli_report("%s: the folder has both Pascal VOC and YOLO labels (%s and %s); keep one kind",
                   list->folder, cli_base_name(xml), cli_base_name(text));
        return CLI_BAD_INPUT;
    }
    if (has_xml)
        return read_files(reader, list, is_xml);
    return find_entry(list, has_yolo_boxes, text) ? read_files(reader, list, is_yolo)
                                                  : follow_layout(reader, list);
}

cli_exit cli_read_label_folder(cli_label_reader *reader, const char *folder) {
    if (reader->depth == CLI_MAX_LABEL_NESTING) {
        cli_report("%s: the folders nest deeper than the limit of %d", folder,
                   CLI_MAX_LABEL_NESTING);
        return CLI_BAD_INPUT;
    }
    listing list;
    CLI_TRY(open_listing(&list, folder));
    reader->depth++;
    const cli_exit status = read_listing(reader, &list);
    reader->depth--;
    close_listing(&list);
    return status;
}

// NOLINTEND(misc-no-recursion)
