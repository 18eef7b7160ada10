/* Reads each --boxes and --backgrounds into one dataset. */
#include "io/inputs.h"
#include "io/labels/formats/formats.h"
#include "io/labels/sources.h"
#include "support/list.h"

#include <string.h>
#include <sys/stat.h>

void cli_add_dataset_options(cli_parser *parser, cli_dataset *dataset) {
    const cli_option options[] = {
        {"boxes", "LABELS",
         "a file or folder of labels: CSV, COCO, Pascal VOC, YOLO, CVAT,\n"
         "LabelMe or imglab; may repeat",
         .texts = &dataset->boxes},
        {"images", "DIR",
         "the folder of the pictures (default: found near the labels);\n"
         "give it once, or once for each --boxes",
         .texts = &dataset->images},
        {"class", "NAME", "the class to use, if there are several; repeat it to join classes",
         .texts = &dataset->classes},
        {"backgrounds", "PATH", "a picture with no objects, or a folder of them; may repeat",
         .texts = &dataset->backgrounds}};
    cli_add_options(parser, options, CLI_COUNT(options));
}

static const char *images_for(const cli_dataset *dataset, size_t index) {
    const cli_texts *images = &dataset->images;
    if (images->count == dataset->boxes.count)
        return images->values[index];
    return images->count ? images->values[images->count - 1] : NULL;
}

static cli_exit read_boxes(cli_label_reader *reader, size_t index) {
    const char *boxes = reader->dataset->boxes.values[index];
    reader->images = images_for(reader->dataset, index);
    if (reader->images && !cli_is_folder(reader->images)) {
        cli_report("%s: there is no such folder of pictures", reader->images);
        return CLI_BAD_INPUT;
    }
    cli_forget_yolo_description(reader);
    CLI_TRY(cli_read_label_source(reader, boxes));
    if (reader->unlabelled_count)
        cli_report("%s: pictures that have no label file, and so no objects: %zu", boxes,
                   reader->unlabelled_count);
    reader->unlabelled_count = 0;
    return cli_hand_out_boxes(reader);
}

static cli_exit check_pictures(const cli_label_reader *reader) {
    cli_dataset *dataset = reader->dataset;
    if (reader->missing_count)
        dataset->status = CLI_BAD_INPUT;
    if (reader->missing_count && dataset->count == 0)
        return cli_bad_labels(reader, 0, "no picture was found; give their folder with --images");
    if (reader->missing_count > CLI_MOST_NAMED)
        (void)cli_bad_labels(reader, 0, "more pictures that are missing: %zu",
                             reader->missing_count - CLI_MOST_NAMED);
    for (size_t i = 0; i < dataset->count; i++)
        if (dataset->pictures[i].label_count)
            return CLI_OK;
    return cli_bad_labels(reader, 0, "there are no boxes");
}

static int compare_pictures(const void *left, const void *right) {
    const cli_picture *a = left, *b = right;
    return strcmp(a->path, b->path);
}

static cli_exit read_labels(cli_label_reader *reader) {
    cli_dataset *dataset = reader->dataset;
    for (size_t i = 0; i < dataset->boxes.count; i++)
        CLI_TRY(read_boxes(reader, i));
    if (reader->warning_count > CLI_MOST_NAMED)
        (void)cli_bad_labels(reader, 0, "more warnings: %zu",
                             reader->warning_count - CLI_MOST_NAMED);
    CLI_TRY(cli_check_classes(reader));
    CLI_TRY(check_pictures(reader));
    cli_sort(dataset->pictures, dataset->count, sizeof(cli_picture), compare_pictures);
    return CLI_OK;
}

/* A picture that is `used` keeps its labels, under whatever name it comes again. */
static cli_exit add_unused(cli_dataset *dataset, cli_file_set *used, cli_inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        if (cli_file_set_has(used, inputs->paths[i]))
            continue;
        CLI_TRY(cli_file_set_add(used, inputs->paths[i]));
        CLI_TRY(cli_file_set_add(&dataset->files, inputs->paths[i]));
        CLI_APPEND(dataset->pictures, dataset->count, (cli_picture){.path = inputs->paths[i]});
        inputs->paths[i] = NULL;
    }
    return CLI_OK;
}

static cli_exit add_backgrounds(cli_dataset *dataset) {
    cli_inputs inputs = {0};
    cli_file_set used = {0};
    cli_exit status = CLI_OK;
    for (size_t i = 0; i < dataset->backgrounds.count && status == CLI_OK; i++)
        status = cli_inputs_add(&inputs, dataset->backgrounds.values[i]);
    for (size_t i = 0; inputs.count && i < dataset->count && status == CLI_OK; i++)
        status = cli_file_set_add(&used, dataset->pictures[i].path);
    if (status == CLI_OK)
        status = add_unused(dataset, &used, &inputs);
    cli_file_set_free(&used);
    cli_inputs_free(&inputs);
    return status;
}

const char *cli_dataset_name(const cli_dataset *dataset) {
    return dataset->boxes.count == 1 ? dataset->boxes.values[0] : "the labels";
}

cli_exit cli_dataset_open(cli_dataset *dataset, const cli_parser *parser) {
    const size_t boxes = dataset->boxes.count, images = dataset->images.count;
    if (parser->operand_count)
        return cli_usage_error(parser->command, "'%s' is not an option; use --boxes and --images",
                               parser->operands[0]);
    if (!boxes)
        return cli_usage_error(parser->command, "give the labels, with --boxes LABELS");
    if (boxes > 1 && images > 1 && images != boxes)
        return cli_usage_error(parser->command, "give --images once, or once for each --boxes");
    if (images > boxes)
        cli_report("warning: there is one --boxes, so only the last --images counts");
    cli_label_file whole = {.path = cli_dataset_name(dataset)};
    cli_label_reader reader = {.dataset = dataset, .files = &dataset->files, .file = &whole};
    const cli_exit status = read_labels(&reader);
    cli_label_reader_free(&reader);
    return status == CLI_OK ? add_backgrounds(dataset) : status;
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
