#include "io/labels/formats/json.h"

#include "io/labels/formats/formats.h"

#include <errno.h>
#include <math.h>
#include <string.h>

/* Of one entry, which bounds the memory. A string, such as LabelMe's picture, may be longer. */
enum { MAX_ENTRY_BYTES = 4 << 20 };

/* json-c counts the innermost value as a level, and the two outer ones are not its own. */
enum { PARSER_DEPTH = CLI_MAX_LABEL_NESTING - 1 };

static void advance(cli_json *json, size_t length) {
    const char *end = json->at + length;
    for (const char *at = json->at; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        json->lines_read++;
    json->at = end;
}

static bool accept(cli_json *json, char sign) {
    advance(json, strspn(json->at, " \t\r\n"));
    const bool is_there = *json->at == sign;
    json->at += is_there && sign;
    return is_there;
}

static cli_exit bad_json(const cli_json *json, const char *cause) {
    return cli_bad_labels(json->reader, json->lines_read + 1, "bad JSON: %s",
                          *json->at ? cause : "the file is cut short");
}

static cli_exit parse_value(cli_json *json) {
    const cli_label_file *file = json->reader->file;
    advance(json, strspn(json->at, " \t\r\n"));
    json->line = json->lines_read + 1;
    const size_t rest = (size_t)(file->text + file->size - json->at);
    const size_t length = *json->at == '"' || rest < MAX_ENTRY_BYTES ? rest + 1 : MAX_ENTRY_BYTES;
    json_object_put(json->value);
    json_tokener_reset(json->parser);
    errno = 0;
    json->value = json_tokener_parse_ex(json->parser, json->at, (int)length);
    /* Before 0.17, json-c has no other way to tell of this. */
    if (errno == ENOMEM)
        return cli_bad_labels(json->reader, json->line, "out of memory");
    const enum json_tokener_error fault = json_tokener_get_error(json->parser);
    if (fault == json_tokener_continue && length <= rest)
        return cli_bad_labels(json->reader, json->line,
                              "an entry of '%s' is longer than the limit of %d bytes", json->key,
                              MAX_ENTRY_BYTES);
    const size_t parsed = json_tokener_get_parse_end(json->parser);
    advance(json, parsed < rest ? parsed : rest);
    if (fault == json_tokener_error_depth)
        return cli_bad_labels(json->reader, json->lines_read + 1,
                              "the nesting is deeper than the limit of %d", CLI_MAX_LABEL_NESTING);
    return fault == json_tokener_success ? CLI_OK : bad_json(json, json_tokener_error_desc(fault));
}

static cli_exit take_member(cli_json *json) {
    if (json->steps && !accept(json, ','))
        return bad_json(json, "expected ',' or '}'");
    CLI_TRY(parse_value(json));
    if (!json_object_is_type(json->value, json_type_string) || !accept(json, ':'))
        return bad_json(json, "expected a key in quotes, and a colon");
    (void)snprintf(json->key, sizeof json->key, "%s", cli_json_text(json->value));
    json->opens_list = accept(json, '[');
    return json->opens_list ? CLI_OK : parse_value(json);
}

static cli_exit take_entry(cli_json *json) {
    if (json->is_entry && !accept(json, ','))
        return bad_json(json, "expected ',' or ']'");
    json->index = json->is_entry ? json->index + 1 : 0;
    json->opens_list = false;
    json->is_entry = true;
    return parse_value(json);
}

bool cli_json_next(cli_json *json) {
    if ((json->opens_list || json->is_entry) && !accept(json, ']')) {
        json->status = take_entry(json);
        return json->status == CLI_OK;
    }
    json->opens_list = json->is_entry = false;
    if (accept(json, '}')) {
        if (!accept(json, '\0'))
            json->status = bad_json(json, "the file goes on after its last '}'");
        return false;
    }
    json->status = take_member(json);
    json->steps++;
    return json->status == CLI_OK;
}

bool cli_json_is_at(const cli_json *json, const char *key) {
    return strcmp(json->key, key) == 0;
}

json_object *cli_json_member(json_object *map, const char *key) {
    return json_object_object_get(map, key);
}

size_t cli_json_length(json_object *list) {
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

json_object *cli_json_item(json_object *list, size_t index) {
    return index < cli_json_length(list) ? json_object_array_get_idx(list, index) : NULL;
}

const char *cli_json_text(json_object *value) {
    if (!json_object_is_type(value, json_type_string))
        return "";
    const char *text = json_object_get_string(value);
    return strlen(text) == (size_t)json_object_get_string_len(value) ? text : "";
}

/* Some tools write numbers as strings. */
double cli_json_number(json_object *value) {
    double number = NAN;
    if (json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double))
        number = json_object_get_double(value);
    else if (!cli_parse_coordinate(cli_json_text(value), &number))
        return NAN;
    return isfinite(number) ? number : (double)NAN;
}

bool cli_json_is_marked(json_object *map, const char *key) {
    json_object *value = cli_json_member(map, key);
    return json_object_is_type(value, json_type_boolean) ? json_object_get_boolean(value)
                                                         : cli_json_number(value) > 0;
}

static cli_exit choose_format(cli_json *json) {
    const bool is_map = accept(json, '{');
    while (is_map && cli_json_next(json)) {
        if (json->opens_list &&
            (cli_json_is_at(json, "images") || cli_json_is_at(json, "annotations") ||
             cli_json_is_at(json, "categories")))
            return cli_read_coco(json);
        if (cli_json_is_at(json, "shapes") || cli_json_is_at(json, "imagePath") ||
            cli_json_is_at(json, "imageWidth") || cli_json_is_at(json, "imageHeight"))
            return cli_read_labelme(json);
    }
    CLI_TRY(json->status);
    return cli_bad_labels(json->reader, 0,
                          "this is not COCO, which has the lists 'images' and 'annotations', nor "
                          "LabelMe, which has 'shapes'");
}

cli_exit cli_read_json(cli_label_reader *reader) {
    cli_json json = {
        .reader = reader, .parser = json_tokener_new_ex(PARSER_DEPTH), .at = reader->file->text};
    if (!json.parser)
        return cli_out_of_memory();
    json_tokener_set_flags(json.parser, JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
    const cli_exit status = choose_format(&json);
    json_object_put(json.value);
    json_tokener_free(json.parser);
    return status;
}
