#include "model/syntax.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static vks_token unquoted(vks_token token) {
    if (token.length >= 2 && (token.text[0] == '"' || token.text[0] == '\''))
        return (vks_token){token.text + 1, token.length - 2, token.line};
    return token;
}

static bool is_named(const vks_field *field, const vks_token *parent, vks_token key) {
    const char *dot = strchr(field->key, '.');
    if (!dot)
        return !parent && vks_token_is(key, field->key);
    return parent && parent->length == (size_t)(dot - field->key) &&
           memcmp(parent->text, field->key, parent->length) == 0 && vks_token_is(key, dot + 1);
}

static vks_field *find_field(const vks_parser *parser, const vks_token *parent, vks_token key) {
    for (size_t i = 0; i < parser->field_count; i++)
        if (is_named(&parser->fields[i], parent, key))
            return &parser->fields[i];
    return NULL;
}

static vks_field *field_at_scanner(const vks_parser *parser) {
    const vks_token *keys = parser->keys;
    const int count = parser->key_count;
    if (count < 2 || count > 3 || keys[0].text != parser->chosen_map)
        return NULL;
    return find_field(parser, count == 3 ? &keys[1] : NULL, keys[count - 1]);
}

vks_status vks_enter(vks_parser *parser, const vks_token *key) {
    if (parser->nesting == VKS_MODEL_MAX_FILE_NESTING)
        return VKS_FAIL(parser->error, VKS_UNSUPPORTED,
                        "line %d: the nesting is deeper than the limit of %d", parser->scanner.line,
                        VKS_MODEL_MAX_FILE_NESTING);
    parser->nesting++;
    if (!key)
        return VKS_OK;
    parser->keys[parser->key_count++] = unquoted(*key);
    if (parser->key_count == 2 && !parser->chosen_map)
        parser->chosen_map = parser->keys[0].text;
    vks_field *field = parser->current = field_at_scanner(parser);
    if (field)
        *(field->line ? &field->repeat_line : &field->line) = key->line;
    return VKS_OK;
}

void vks_leave(vks_parser *parser, const vks_token *key) {
    parser->nesting--;
    if (key) {
        parser->key_count--;
        parser->current = field_at_scanner(parser);
    }
}

static vks_status keep_number(vks_field *field, double number, vks_error *error) {
    const size_t count = field->count;
    if ((count & (count - 1)) == 0) { /* The array is full at 0 and at each power of two. */
        const size_t room = count * 2 < field->capacity ? count * 2 + 1 : field->capacity;
        double *grown = realloc(field->numbers, room * sizeof *grown);
        if (!grown)
            return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory for %s", field->key);
        field->numbers = grown;
    }
    field->numbers[count] = number;
    return VKS_OK;
}

vks_status vks_add_value(vks_parser *parser, vks_token value) {
    vks_field *stray = parser->key_count == 1 ? find_field(parser, NULL, parser->keys[0]) : NULL;
    if (stray)
        stray->stray_line = parser->keys[0].line;
    vks_field *field = parser->current;
    if (!field)
        return VKS_OK;
    if (field->count == 0)
        field->first = value;
    if (field->count < field->capacity && !field->not_number.line) {
        double number = 0;
        if (vks_parse_number(value, &number))
            VKS_TRY(keep_number(field, number, parser->error));
        else
            field->not_number = value;
    }
    field->count++;
    return VKS_OK;
}

vks_status vks_read_fields(const char *bytes, size_t size, vks_field *fields, size_t count,
                           vks_error *error) {
    vks_parser parser = {
        .scanner = vks_scan(bytes, size), .error = error, .fields = fields, .field_count = count};
    switch (vks_identify(bytes, size)) {
    case VKS_FILE_XML:
        return vks_parse_xml(&parser);
    case VKS_FILE_JSON:
        return vks_parse_json(&parser);
    default:
        return vks_parse_yaml(&parser);
    }
}

void vks_free_fields(vks_field *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(fields[i].numbers);
        fields[i].numbers = NULL;
    }
}

static vks_status check_count(const vks_field *field, size_t least, size_t most, vks_error *error) {
    if (!field->line && field->stray_line)
        return VKS_BAD_LINE(error, field->stray_line, "%s stands outside the model's map",
                            field->key);
    if (!field->line)
        return VKS_FAIL(error, VKS_BAD_FILE, "the key %s is missing", field->key);
    if (field->repeat_line)
        return VKS_BAD_LINE(error, field->repeat_line, "%s was already given on line %d",
                            field->key, field->line);
    if (field->count >= least && field->count <= most)
        return VKS_OK;
    const char *plural = field->count == 1 ? "" : "s";
    if (least == most)
        return VKS_BAD_LINE(error, field->line, "%s has %zu value%s; it needs %zu", field->key,
                            field->count, plural, least);
    return VKS_BAD_LINE(error, field->line, "%s has %zu value%s; it needs from %zu to %zu",
                        field->key, field->count, plural, least, most);
}

vks_status vks_field_numbers(const vks_field *field, size_t least, size_t most, vks_error *error) {
    if (field->not_number.line)
        return VKS_BAD_LINE(error, field->not_number.line,
                            "%s holds '%.*s', which is not a finite number", field->key,
                            VKS_SHOW(field->not_number));
    return check_count(field, least, most < field->capacity ? most : field->capacity, error);
}

vks_status vks_field_integers(const vks_field *field, size_t count, int32_t *values,
                              vks_error *error) {
    VKS_TRY(vks_field_numbers(field, count, count, error));
    for (size_t i = 0; i < count; i++) {
        const double number = field->numbers[i];
        if (number != floor(number) || number < INT32_MIN || number > INT32_MAX)
            return VKS_BAD_LINE(error, field->line, "%s holds %g, which is not a 32-bit integer",
                                field->key, number);
        values[i] = (int32_t)number;
    }
    return VKS_OK;
}

vks_status vks_field_bounded(const vks_field *field, int32_t least, int32_t most, int32_t *values,
                             vks_error *error) {
    VKS_TRY(vks_field_integers(field, field->capacity, values, error));
    for (size_t i = 0; i < field->capacity; i++)
        if (values[i] < least || values[i] > most)
            return VKS_BAD_LINE(error, field->line, "%s holds %d; it must be from %d to %d",
                                field->key, values[i], least, most);
    return VKS_OK;
}

vks_status vks_field_real(const vks_field *field, double *value, vks_error *error) {
    VKS_TRY(vks_field_numbers(field, 1, 1, error));
    *value = field->numbers[0];
    return VKS_OK;
}

vks_status vks_field_flag(const vks_field *field, bool *value, vks_error *error) {
    static const char *const words[] = {"false", "true", "False", "True", "FALSE", "TRUE"};
    VKS_TRY(check_count(field, 1, 1, error));
    double number = 0;
    if (!vks_parse_number(field->first, &number))
        number = -1;
    for (size_t i = 0; i < VKS_COUNT(words); i++)
        if (vks_token_is(field->first, words[i]))
            number = (double)(i % 2);
    if (number == 0 || number == 1) {
        *value = number == 1;
        return VKS_OK;
    }
    return VKS_BAD_LINE(error, field->line, "%s is '%.*s'; it must be 0, 1, false or true",
                        field->key, VKS_SHOW(field->first));
}

vks_status vks_field_text(const vks_field *field, char *text, size_t size, vks_error *error) {
    VKS_TRY(check_count(field, 1, 1, error));
    const char quote = field->first.text[0];
    const vks_token inner = unquoted(field->first);
    size_t length = 0;
    for (size_t i = 0; i < inner.length; i++) {
        if ((quote == '"' && inner.text[i] == '\\') || (quote == '\'' && inner.text[i] == quote))
            if (!strchr("\"'\\/", inner.text[++i]))
                return VKS_BAD_LINE(error, inner.line,
                                    "%s has an escape other than \\\" and \\\\; write the "
                                    "character itself",
                                    field->key);
        if (length + 1 == size)
            return VKS_BAD_LINE(error, inner.line, "%s is longer than %zu bytes", field->key,
                                length);
        text[length++] = inner.text[i];
    }
    text[length] = '\0';
    return VKS_OK;
}
