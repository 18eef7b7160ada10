/* The data.yaml of Ultralytics, which Roboflow and CVAT write too. */
#include "io/labels/formats/formats.h"
#include "io/labels/formats/yolo_splits.h"
#include "io/labels/layout.h"

#include <math.h>
#include <string.h>
#include <yaml.h>

/* Room for the names of CLI_MAX_CLASSES. Many anchors would make a larger file slow to load. */
enum { MAX_YAML_BYTES = 256 << 10 };

typedef struct description {
    cli_label_reader *reader;
    yaml_document_t document;
    bool wants_names;
    cli_index keys;
    cli_splits splits;
} description;

static size_t line_of(const yaml_node_t *node) {
    return node->start_mark.line + 1;
}

static yaml_node_t *node_at(description *file, int index) {
    return yaml_document_get_node(&file->document, index);
}

/* Empty unless the node is a single value. */
static const char *text_of(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static bool is_null(const yaml_node_t *node) {
    const char *text = text_of(node);
    return node->type == YAML_SCALAR_NODE &&
           (!*text || !strcmp(text, "null") || !strcmp(text, "~") || !strcmp(text, "None"));
}

static cli_exit bad_yaml(const cli_label_reader *reader, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR)
        return cli_bad_labels(reader, 0, "out of memory");
    if (parser->error == YAML_READER_ERROR)
        return cli_bad_labels(reader, 0, "bad YAML at byte %zu: %s; save the file as UTF-8",
                              parser->problem_offset, parser->problem);
    return cli_bad_labels(reader, parser->problem_mark.line + 1, "bad YAML: %s%s%s",
                          parser->problem, parser->context ? " " : "",
                          parser->context ? parser->context : "");
}

/* libyaml has no limit of its own, and takes quadratic time over deep nesting. */
static cli_exit check_nesting(description *file, yaml_parser_t *parser) {
    int depth = 0;
    for (yaml_event_type_t type = YAML_NO_EVENT; type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return bad_yaml(file->reader, parser);
        type = event.type;
        const size_t line = event.start_mark.line + 1;
        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        if (depth > CLI_MAX_LABEL_NESTING)
            return cli_bad_labels(file->reader, line, "the nesting is deeper than the limit of %d",
                                  CLI_MAX_LABEL_NESTING);
    }
    return CLI_OK;
}

static cli_exit load(description *file, yaml_parser_t *parser) {
    return yaml_parser_load(parser, &file->document) ? CLI_OK : bad_yaml(file->reader, parser);
}

static cli_exit parse(description *file, cli_exit (*pass)(description *, yaml_parser_t *)) {
    const cli_label_file *source = file->reader->file;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return cli_out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)source->text, source->size);
    const cli_exit status = pass(file, &parser);
    yaml_parser_delete(&parser);
    return status;
}

static cli_exit name_class(description *file, size_t number, const yaml_node_t *name) {
    if (!*text_of(name))
        return cli_bad_labels(file->reader, line_of(name), "class %zu needs a name", number);
    return cli_name_yolo_class(file->reader, line_of(name), number, text_of(name));
}

static cli_exit read_numbered_names(description *file, const yaml_node_t *names) {
    for (const yaml_node_pair_t *pair = names->data.mapping.pairs.start;
         pair < names->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = node_at(file, pair->key);
        double number = 0;
        if (!cli_parse_coordinate(text_of(key), &number) || number < 0 || number != floor(number))
            return cli_bad_labels(file->reader, line_of(key),
                                  "names has the key '%.40s'; it must be a class's number",
                                  text_of(key));
        CLI_TRY(
            name_class(file, (size_t)fmin(number, CLI_MAX_CLASSES), node_at(file, pair->value)));
    }
    return CLI_OK;
}

static cli_exit read_names(description *file, const yaml_node_t *names) {
    char path[PATH_MAX];
    if (names->type == YAML_MAPPING_NODE)
        return read_numbered_names(file, names);
    if (names->type == YAML_SEQUENCE_NODE) {
        const yaml_node_item_t *first = names->data.sequence.items.start;
        for (const yaml_node_item_t *item = first; item < names->data.sequence.items.top; item++)
            CLI_TRY(name_class(file, (size_t)(item - first), node_at(file, *item)));
        return CLI_OK;
    }
    if (cli_find_described(file->reader, NULL, text_of(names), path))
        return cli_read_yolo_names(file->reader, path);
    return cli_bad_labels(file->reader, line_of(names),
                          "names is '%.40s'; it must be a list, a map from numbers, or a file",
                          text_of(names));
}

static cli_exit add_path(description *file, const char *key, const yaml_node_t *path) {
    if (!*text_of(path))
        return cli_bad_labels(file->reader, line_of(path), "%s must be a path, or a list of them",
                              key);
    return cli_add_split(file->reader, &file->splits,
                         (cli_split){key, text_of(path), line_of(path)});
}

static cli_exit read_split(description *file, const char *key, const yaml_node_t *value) {
    if (value->type != YAML_SEQUENCE_NODE)
        return add_path(file, key, value);
    for (const yaml_node_item_t *item = value->data.sequence.items.start;
         item < value->data.sequence.items.top; item++)
        CLI_TRY(add_path(file, key, node_at(file, *item)));
    return CLI_OK;
}

static cli_exit read_setting(description *file, const yaml_node_t *key, const yaml_node_t *value) {
    const char *name = text_of(key);
    cli_entry *seen = NULL;
    CLI_TRY(cli_index_get(&file->keys, name, &seen));
    if (seen->value != CLI_UNSET)
        return cli_bad_labels(file->reader, line_of(key), "%.40s was already given on line %zu",
                              name, seen->value);
    seen->value = line_of(key);
    if (is_null(value))
        return CLI_OK;
    if (strcmp(name, "names") == 0 && file->wants_names)
        return read_names(file, value);
    if (strcmp(name, "path") == 0)
        file->splits.root = text_of(value);
    file->reader->yolo_has_keypoints |= strcmp(name, "kpt_shape") == 0;
    return cli_is_split(name) ? read_split(file, name, value) : CLI_OK;
}

static cli_exit read_document(description *file, bool with_splits) {
    const yaml_node_t *root = yaml_document_get_root_node(&file->document);
    if (!root || root->type != YAML_MAPPING_NODE)
        return cli_bad_labels(file->reader, 0,
                              "this is no data.yaml: it needs keys such as train and names");
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++)
        CLI_TRY(read_setting(file, node_at(file, pair->key), node_at(file, pair->value)));
    return with_splits ? cli_read_splits(file->reader, &file->splits) : CLI_OK;
}

static cli_exit read_yaml(cli_label_reader *reader, bool with_splits) {
    if (reader->file->size > MAX_YAML_BYTES)
        return cli_bad_labels(reader, 0, "the file has %zu bytes; the limit for YAML is %d",
                              reader->file->size, MAX_YAML_BYTES);
    description file = {.reader = reader, .wants_names = !reader->yolo_classes};
    CLI_TRY(parse(&file, check_nesting));
    CLI_TRY(parse(&file, load));
    const cli_exit status = read_document(&file, with_splits);
    cli_index_free(&file.keys);
    yaml_document_delete(&file.document);
    return status;
}

cli_exit cli_read_yolo_yaml(cli_label_reader *reader) {
    return read_yaml(reader, true);
}

cli_exit cli_read_yolo_yaml_names(cli_label_reader *reader) {
    return read_yaml(reader, false);
}
