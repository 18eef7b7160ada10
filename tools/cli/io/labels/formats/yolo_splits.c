#include "io/labels/formats/yolo_splits.h"

#include "io/labels/formats/formats.h"
#include "io/labels/layout.h"
#include "io/labels/sources.h"

#include <string.h>

cli_exit cli_add_split(const cli_label_reader *reader, cli_splits *splits, cli_split split) {
    if (splits->count == CLI_COUNT(splits->items))
        return cli_bad_labels(reader, split.line,
                              "the splits have more than the limit of %zu paths", splits->count);
    splits->items[splits->count++] = split;
    return CLI_OK;
}

/* Never a pipe or a device, which might not end. */
static bool find(char path[PATH_MAX], const char *folder, const char *name) {
    return cli_find_folder(path, folder, name) || cli_find_file(path, folder, name);
}

/* Dropping a split's own folder would lead to another split's pictures. */
static bool find_tail(char path[PATH_MAX], const char *folder, const char *name) {
    for (const char *tail = name; tail; tail = strchr(tail, '/')) {
        tail = cli_skip_dots(tail);
        char first[PATH_MAX];
        (void)snprintf(first, sizeof first, "%.*s", (int)strcspn(tail, "/"), tail);
        if (find(path, folder, tail))
            return true;
        if (cli_is_split(first))
            break;
    }
    return false;
}

/* Roboflow writes ../train/images for a folder beside the file, so that is tried first. Other
 * paths are often those of the machine that trained. */
bool cli_find_described(const cli_label_reader *reader, const char *root, const char *name,
                        char path[PATH_MAX]) {
    char folder[PATH_MAX], entry[PATH_MAX], base[PATH_MAX], whole[PATH_MAX];
    if (!cli_folder_of(folder, reader->file->path) || !cli_clean_name(entry, name))
        return false;
    if (!root || *entry == '/' || !cli_clean_name(base, root))
        *base = '\0';
    if (!cli_join_path(whole, base, entry))
        return false;
    return (!*base && *entry == '.' && find(path, folder, cli_skip_dots(entry))) ||
           find(path, *whole == '/' ? "" : folder, whole) || find_tail(path, folder, whole);
}

static cli_exit read_split(cli_label_reader *reader, const char *root, const cli_split *split) {
    char path[PATH_MAX], labels[PATH_MAX];
    /* With --images, the pictures need not be where the description says. */
    if (!cli_find_described(reader, root, split->path, path) &&
        !(reader->images && cli_swap_folder(labels, split->path, "images", "labels") &&
          cli_find_described(reader, root, labels, path)))
        return cli_bad_labels(reader, split->line, "%s is '%s', which is not found", split->key,
                              split->path);
    cli_report("%s: using %s, %s", reader->file->path, split->key, path);
    if (!cli_is_folder(path))
        return cli_read_label_file(reader, (cli_label_file){.path = path}, cli_read_picture_list);
    return cli_read_label_folder(reader, cli_find_label_twin(labels, path) ? labels : path);
}

/* No output may replace these, but their faults are not this run's. */
static void gather_files(const cli_label_reader *reader, const char *root, const cli_split *split) {
    cli_dataset unused = {0};
    cli_label_reader gatherer = {.dataset = &unused,
                                 .files = reader->files,
                                 .only_gathers_files = true,
                                 .file = reader->file,
                                 .depth = reader->depth,
                                 .yolo_is_described = true,
                                 .yolo_was_sought = true};
    cli_reports reports = {0};
    cli_reports *outer = cli_hold_reports(&reports);
    (void)read_split(&gatherer, root, split);
    cli_hold_reports(outer);
    cli_drop_reports(&reports);
    cli_label_reader_free(&gatherer);
    cli_dataset_free(&unused);
}

cli_exit cli_read_splits(cli_label_reader *reader, const cli_splits *splits) {
    char folder[PATH_MAX];
    reader->yolo_is_described = true;
    if (!splits->count && reader->yolo_classes && cli_folder_of(folder, reader->file->path))
        return cli_read_label_folder(reader, *folder ? folder : ".");
    int best = 0;
    for (size_t i = 0; i < splits->count; i++) {
        const int rating = cli_rate_split(reader->dataset, splits->items[i].key);
        best = rating > best ? rating : best;
    }
    if (!best)
        return cli_bad_labels(reader, 0, "no key says where the pictures are: %s",
                              reader->dataset->is_for_training ? "train" : "val, test or train");
    for (const cli_split *split = splits->items; split < splits->items + splits->count; split++) {
        if (cli_rate_split(reader->dataset, split->key) == best)
            CLI_TRY(read_split(reader, splits->root, split));
        else
            gather_files(reader, splits->root, split);
    }
    return CLI_OK;
}
