/* Finds the label files, chooses their readers, and merges what they say. */
#include "io/inputs.h"
#include "io/labels/reader.h"
#include "io/paths.h"
#include "support/list.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LABEL_BYTES = 1 << 30, MOST_NAMED = 10 };

typedef cli_exit format_reader(cli_label_reader *reader);

void cli_add_dataset_options(cli_parser *parser, cli_dataset *dataset) {
    const cli_option options[] = {
        {"boxes", "LABELS", "a CSV or COCO file, or a folder of Pascal VOC or YOLO files",
         .texts = &dataset->boxes},
        {"images", "DIR", "the folder of the pictures (default: that of the labels)",
         .texts = &dataset->images},
        {"class", "NAME", "the class to use, if there are several; repeat it to join classes",
         .texts = &dataset->classes},
        {"backgrounds", "PATH", "a picture with no objects, or a folder of them; may repeat",
         .texts = &dataset->backgrounds}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static cli_exit refuse_empty_file(cli_label_reader *reader) {
    return cli_bad_labels(reader, 0, "the file is empty");
}

static format_reader *reader_for(const char *path, const char *text) {
    text += strspn(text, " \t\r\n");
    if (*text == '<' || cli_has_extension(path, ".xml"))
        return cli_read_voc;
    if (*text == '{' || *text == '[' || cli_has_extension(path, ".json"))
        return cli_read_coco;
    if (!*text)
        return refuse_empty_file;
    const bool only_numbers = !text[strspn(text, "0123456789.eE+- \t\r\n")];
    return only_numbers ? cli_read_yolo : cli_read_csv;
}

/* With no `format`, the content decides. */
static cli_exit read_file(cli_label_reader *reader, const char *path, format_reader *format) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    CLI_TRY(cli_file_set_add(&reader->dataset->files, path));
    char *bytes = NULL;
    size_t size = 0;
    vks_error error;
    if (vks_read_file(path, MAX_LABEL_BYTES, &bytes, &size, &error) != VKS_OK)
        return cli_fail(NULL, &error);
    const size_t skipped = strncmp(bytes, byte_order_mark, 3) == 0 ? 3 : 0;
    const char *outer = reader->path;
    reader->path = path;
    reader->text = bytes + skipped;
    reader->size = size - skipped;
    if (!format)
        format = reader_for(path, reader->text);
    /* XML states its encoding, and its parser follows that. */
    const cli_exit status =
        format == cli_read_voc || strlen(bytes) == size
            ? format(reader)
            : cli_bad_labels(reader, 0, "this is not UTF-8 text; save it as that");
    free(bytes);
    reader->path = outer;
    return status;
}

static bool is_class_list(const char *name) {
    return strcasecmp(name, "classes.txt") == 0;
}

static int is_label_file(const struct dirent *entry) {
    const char *name = entry->d_name;
    return name[0] != '.' && !is_class_list(name) && strncasecmp(name, "readme", 6) != 0 &&
           (cli_has_extension(name, ".xml") || cli_has_extension(name, ".txt"));
}

static cli_exit read_entries(cli_label_reader *reader, struct dirent *const *entries, int count) {
    const char *folder = reader->path;
    if (count == 0)
        return cli_bad_labels(reader, 0,
                              "the folder has no .xml (Pascal VOC) or .txt (YOLO) labels; for CSV "
                              "or COCO, name the file");
    const bool is_voc = cli_has_extension(entries[0]->d_name, ".xml");
    for (int i = 0; i < count; i++)
        if (cli_has_extension(entries[i]->d_name, ".xml") != is_voc)
            return cli_bad_labels(reader, 0,
                                  "the folder has both Pascal VOC and YOLO labels (%s and %s); "
                                  "keep one kind",
                                  entries[0]->d_name, entries[i]->d_name);
    char path[PATH_MAX];
    if (!is_voc && cli_join_path(path, folder, "classes.txt") && access(path, F_OK) == 0)
        CLI_TRY(read_file(reader, path, cli_read_yolo_names));
    for (int i = 0; i < count; i++) {
        if (!cli_join_path(path, folder, entries[i]->d_name))
            return cli_bad_labels(reader, 0, "%s", strerror(errno));
        CLI_TRY(read_file(reader, path, is_voc ? cli_read_voc : cli_read_yolo));
    }
    return CLI_OK;
}

static cli_exit read_folder(cli_label_reader *reader) {
    struct dirent **entries = NULL;
    const int count = scandir(reader->path, &entries, is_label_file, alphasort);
    if (count < 0)
        return cli_bad_labels(reader, 0, "cannot read the folder: %s", strerror(errno));
    const cli_exit status = read_entries(reader, entries, count);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return status;
}

static cli_exit check_classes(const cli_label_reader *reader) {
    const cli_dataset *dataset = reader->dataset;
    char names[768] = "";
    for (size_t i = 0; i < reader->class_count && i <= MOST_NAMED; i++) {
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%.60s", i ? ", " : "",
                       i < MOST_NAMED ? reader->classes[i] : "...");
    }
    if (dataset->classes.count == 0 && reader->class_count > 1)
        return cli_bad_labels(reader, 0, "there are %zu classes (%s); choose with --class",
                              reader->class_count, names);
    for (size_t i = 0; i < dataset->classes.count; i++)
        if (!reader->class_met[i])
            return cli_bad_labels(reader, 0, "no box has the class '%s'; the classes are: %s",
                                  dataset->classes.values[i], *names ? names : "none");
    for (size_t i = 0; i < dataset->count; i++)
        if (dataset->pictures[i].label_count)
            return CLI_OK;
    return cli_bad_labels(reader, 0, "there are no boxes");
}

static int compare_pictures(const void *left, const void *right) {
    const cli_picture *a = left, *b = right;
    return a->unusable != b->unusable ? CLI_COMPARE(a->unusable, b->unusable)
                                      : strcmp(a->path, b->path);
}

/* Of the entries of one picture, the first gets all the labels, and the others lose their path. */
static cli_exit merge_pictures(cli_dataset *dataset) {
    cli_sort(dataset->pictures, dataset->count, sizeof(cli_picture), compare_pictures);
    for (size_t first = 0, i = 1; i < dataset->count; i++) {
        cli_picture *to = &dataset->pictures[first], *from = &dataset->pictures[i];
        if (compare_pictures(to, from) != 0) {
            first = i;
            continue;
        }
        for (size_t j = 0; j < from->label_count; j++)
            CLI_APPEND(to->labels, to->label_count, from->labels[j]);
        free(from->path);
        from->path = NULL;
    }
    return CLI_OK;
}

static cli_exit keep_found_pictures(const cli_label_reader *reader) {
    cli_dataset *dataset = reader->dataset;
    size_t kept = 0, missing = 0;
    for (size_t i = 0; i < dataset->count; i++) {
        const cli_picture picture = dataset->pictures[i];
        if (picture.path && !picture.unusable) {
            dataset->pictures[kept++] = picture;
            continue;
        }
        if (picture.path && missing++ < MOST_NAMED)
            dataset->status = cli_bad_labels(reader, 0, "there is no picture for '%s' in %s",
                                             picture.path, *reader->folder ? reader->folder : ".");
        free(picture.path);
        free(picture.labels);
    }
    dataset->count = kept;
    if (kept == 0)
        return cli_bad_labels(reader, 0, "no picture was found; give their folder with --images");
    if (missing > MOST_NAMED)
        cli_report("%s: more pictures that are missing: %zu", reader->path, missing - MOST_NAMED);
    for (size_t i = 0; i < kept; i++)
        CLI_TRY(cli_file_set_add(&dataset->files, dataset->pictures[i].path));
    return CLI_OK;
}

static void free_names(char **names, size_t count) {
    for (size_t i = 0; i < count; i++)
        free(names[i]);
    free(names);
}

static cli_exit read_source(cli_label_reader *reader, const char *boxes, const char *images) {
    reader->path = boxes;
    free(reader->folder);
    reader->folder = NULL;
    free_names(reader->yolo_names, reader->yolo_name_count);
    reader->yolo_names = NULL;
    reader->yolo_name_count = 0;
    const bool is_folder = cli_is_folder(boxes);
    if (images && !cli_is_folder(images)) {
        cli_report("%s: there is no such folder of pictures", images);
        return CLI_BAD_INPUT;
    }
    const size_t length = is_folder ? strlen(boxes) : (size_t)(cli_base_name(boxes) - boxes);
    reader->folder = images ? strdup(images) : strndup(boxes, length);
    if (!reader->folder)
        return cli_out_of_memory();
    return is_folder ? read_folder(reader) : read_file(reader, boxes, NULL);
}

static cli_exit read_labels(cli_label_reader *reader) {
    const cli_texts *boxes = &reader->dataset->boxes, *images = &reader->dataset->images;
    for (size_t i = 0; i < boxes->count; i++)
        CLI_TRY(read_source(reader, boxes->values[i], images->values[images->count > 1 ? i : 0]));
    CLI_TRY(check_classes(reader));
    CLI_TRY(merge_pictures(reader->dataset));
    return keep_found_pictures(reader);
}

/* A labelled picture keeps its labels. */
static cli_exit add_unlabelled(cli_dataset *dataset, cli_inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        if (cli_file_set_has(&dataset->files, inputs->paths[i]))
            continue;
        CLI_TRY(cli_file_set_add(&dataset->files, inputs->paths[i]));
        CLI_APPEND(dataset->pictures, dataset->count, (cli_picture){.path = inputs->paths[i]});
        inputs->paths[i] = NULL;
    }
    return CLI_OK;
}

static cli_exit add_backgrounds(cli_dataset *dataset, const char *path) {
    cli_inputs inputs = {0};
    cli_exit status = cli_inputs_add(&inputs, path);
    if (status == CLI_OK)
        status = add_unlabelled(dataset, &inputs);
    cli_inputs_free(&inputs);
    return status;
}

cli_exit cli_dataset_open(cli_dataset *dataset, const cli_parser *parser) {
    if (parser->operand_count)
        return cli_usage_error(parser->command, "'%s' is not an option; use --boxes and --images",
                               parser->operands[0]);
    if (!dataset->boxes.count)
        return cli_usage_error(parser->command, "give the labels, with --boxes LABELS");
    if (dataset->images.count > 1 && dataset->images.count != dataset->boxes.count)
        return cli_usage_error(parser->command, "give --images once, or once for each --boxes");
    cli_label_reader reader = {.dataset = dataset};
    cli_exit status = read_labels(&reader);
    for (size_t i = 0; i < dataset->backgrounds.count && status == CLI_OK; i++)
        status = add_backgrounds(dataset, dataset->backgrounds.values[i]);
    free_names(reader.classes, reader.class_count);
    free_names(reader.yolo_names, reader.yolo_name_count);
    free(reader.folder);
    return status;
}

cli_exit cli_check_output(const cli_dataset *dataset, const char *path) {
    CLI_TRY(cli_check_not_input(&dataset->files, path));
    return cli_check_writable(path);
}

cli_exit cli_check_drawing(const cli_dataset *dataset, const cli_command *command,
                           const char *option, const char *path) {
    if (path && !cli_image_can_save(path))
        return cli_usage_error(command, "--%s is '%s'; it must end in " CLI_SAVED_EXTENSIONS,
                               option, path);
    return path ? cli_check_output(dataset, path) : CLI_OK;
}

void cli_dataset_free(cli_dataset *dataset) {
    for (size_t i = 0; i < dataset->count; i++) {
        free(dataset->pictures[i].path);
        free(dataset->pictures[i].labels);
    }
    free(dataset->pictures);
    cli_file_set_free(&dataset->files);
}
