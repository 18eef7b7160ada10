/* The part of YAML that OpenCV writes and reads, and JSON, which is YAML's bracketed style. */
#include "model/syntax.h"

// NOLINTBEGIN(misc-no-recursion): vks_enter limits the depth.

static void skip_blank(vks_parser *parser) {
    vks_skip_blank(&parser->scanner, parser->comments);
}

static int column(const vks_scanner *scanner) {
    return (int)(scanner->at - scanner->line_start);
}

static bool ends_word(char c) {
    return c == '\0' || vks_is_space(c);
}

static bool at_item(const vks_scanner *scanner) {
    return vks_looks_at(scanner, "-") && ends_word(vks_peek(scanner, 1));
}

static bool at_bracket(const vks_scanner *scanner) {
    return vks_looks_at(scanner, "[") || vks_looks_at(scanner, "{");
}

static bool at_document_end(const vks_scanner *scanner) {
    return scanner->at == scanner->end ||
           (column(scanner) == 0 && (vks_looks_at(scanner, "---") || vks_looks_at(scanner, "...")));
}

static void skip_tag(vks_parser *parser) {
    skip_blank(parser);
    if (vks_looks_at(&parser->scanner, "!")) {
        (void)vks_take_until(&parser->scanner, " \t");
        skip_blank(parser);
    }
}

/* `stops` holds '#', which begins a comment only after a space. */
static vks_status take_scalar(vks_scanner *scanner, const char *stops, const char *expected,
                              vks_token *token, vks_error *error) {
    if (vks_looks_at(scanner, "\"") || vks_looks_at(scanner, "'"))
        return vks_take_quoted(scanner, token, error);
    *token = vks_take_until(scanner, stops);
    if (!token->length)
        return vks_expected(scanner, expected, error);
    while (scanner->at == token->text + token->length && vks_accept(scanner, "#")) {
        token->length++;
        token->length += vks_take_until(scanner, stops).length;
    }
    return VKS_OK;
}

static vks_status take_key(vks_scanner *scanner, vks_token *key, vks_error *error) {
    const vks_scanner start = *scanner;
    VKS_TRY(take_scalar(scanner, ":#,[]{}", "a key", key, error));
    vks_skip_blank(scanner, 0);
    if (vks_accept(scanner, ":"))
        return VKS_OK;
    return vks_expected(&start, "a key and a colon", error);
}

static bool at_key(vks_scanner scanner) {
    vks_token key;
    return take_key(&scanner, &key, NULL) == VKS_OK;
}

static vks_status read_scalar(vks_parser *parser, const char *stops) {
    vks_token value;
    VKS_TRY(take_scalar(&parser->scanner, stops, "a value", &value, parser->error));
    return vks_add_value(parser, value);
}

static vks_status read_flow(vks_parser *parser);

static vks_status read_flow_entry(vks_parser *parser, bool has_key) {
    vks_token name;
    const vks_token *key = has_key ? &name : NULL;
    if (has_key)
        VKS_TRY(take_key(&parser->scanner, &name, parser->error));
    VKS_TRY(vks_enter(parser, key));
    skip_tag(parser);
    if (at_bracket(&parser->scanner))
        VKS_TRY(read_flow(parser));
    else
        VKS_TRY(read_scalar(parser, parser->comments & VKS_SLASH_COMMENTS ? ",]}#/" : ",]}#"));
    vks_leave(parser, key);
    skip_blank(parser);
    return VKS_OK;
}

static vks_status read_flow(vks_parser *parser) {
    vks_scanner *scanner = &parser->scanner;
    const bool is_map = *scanner->at++ == '{';
    const char *close = is_map ? "}" : "]";
    for (skip_blank(parser); !vks_accept(scanner, close); skip_blank(parser)) {
        VKS_TRY(read_flow_entry(parser, is_map));
        if (!vks_accept(scanner, ",") && !vks_looks_at(scanner, close))
            return vks_expected(scanner, is_map ? "',' or '}'" : "',' or ']'", parser->error);
    }
    return VKS_OK;
}

static vks_status read_block(vks_parser *parser, bool is_map);

/* Reads what follows a key, or a dash if `key` is NULL, that stands in column `indent`. */
static vks_status read_block_value(vks_parser *parser, const vks_token *key, int indent) {
    const vks_scanner *scanner = &parser->scanner;
    skip_tag(parser);
    const int least_column = key && at_item(scanner) ? indent : indent + 1;
    if (at_document_end(scanner) || column(scanner) < least_column)
        return VKS_OK;
    if (at_bracket(scanner))
        return read_flow(parser);
    const bool may_nest = !key || scanner->line > key->line;
    if (may_nest && (at_item(scanner) || at_key(*scanner)))
        return read_block(parser, !at_item(scanner));
    return read_scalar(parser, "#");
}

static vks_status read_block(vks_parser *parser, bool is_map) {
    vks_scanner *scanner = &parser->scanner;
    const int indent = column(scanner);
    do {
        vks_token name;
        const vks_token *key = is_map ? &name : NULL;
        if (is_map)
            VKS_TRY(take_key(scanner, &name, parser->error));
        else
            vks_advance(scanner);
        VKS_TRY(vks_enter(parser, key));
        VKS_TRY(read_block_value(parser, key, indent));
        vks_leave(parser, key);
        skip_blank(parser);
        if (at_document_end(scanner))
            return VKS_OK;
        if (column(scanner) > indent)
            return vks_expected(scanner, "an entry in line with the one before", parser->error);
    } while (column(scanner) == indent && (is_map || at_item(scanner)));
    return VKS_OK;
}

// NOLINTEND(misc-no-recursion)

static vks_status read_root(vks_parser *parser) {
    const vks_scanner *scanner = &parser->scanner;
    skip_blank(parser);
    VKS_TRY(vks_looks_at(scanner, "{") ? read_flow(parser) : read_block(parser, true));
    skip_blank(parser);
    return at_document_end(scanner) ? VKS_OK
                                    : vks_expected(scanner, "the end of the file", parser->error);
}

/* Documents after the first, which OpenCV's APPEND mode adds, are not read. */
vks_status vks_parse_yaml(vks_parser *parser) {
    parser->comments = VKS_HASH_COMMENTS;
    for (skip_blank(parser); vks_accept(&parser->scanner, "%"); skip_blank(parser))
        (void)vks_take_until(&parser->scanner, "");
    (void)vks_accept(&parser->scanner, "---");
    return read_root(parser);
}

vks_status vks_parse_json(vks_parser *parser) {
    parser->comments = VKS_HASH_COMMENTS | VKS_SLASH_COMMENTS;
    return read_root(parser);
}
