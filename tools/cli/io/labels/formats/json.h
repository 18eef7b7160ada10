/* Steps through the values in a JSON file's outer map, and through the entries of those that are
 * lists. Only one is in memory at a time, since a tree takes ten times its text. */
#ifndef CLI_LABELS_JSON_H
#define CLI_LABELS_JSON_H

#include "io/labels/reader.h"

#include <json-c/json.h>

typedef struct cli_json {
    cli_label_reader *reader;
    cli_exit status;

    /* A list's opening is a step of its own, with no value. */
    char key[32];
    bool opens_list, is_entry;
    size_t index, line;
    json_object *value;

    json_tokener *parser;
    const char *at;
    size_t lines_read, steps;
} cli_json;

/* False at the end, and after a failure, which is left in `status`. */
bool cli_json_next(cli_json *json);

bool cli_json_is_at(const cli_json *json, const char *key);

/* These take any value, and NULL. Where it does not fit, they give NULL, 0, "" or NaN. */
json_object *cli_json_member(json_object *map, const char *key);
json_object *cli_json_item(json_object *list, size_t index);
size_t cli_json_length(json_object *list);
const char *cli_json_text(json_object *value);
double cli_json_number(json_object *value);
bool cli_json_is_marked(json_object *map, const char *key);

/* Each begins at the step that showed the format. */
cli_exit cli_read_coco(cli_json *json);
cli_exit cli_read_labelme(cli_json *json);

#endif
