/* OpenCV's XML: elements are keys, <_> is an item of a list, and white space separates values. */
#include "model/syntax.h"

#include <string.h>

/* Skips space, comments and declarations. One that is left open runs into the end of the file. */
static void skip_markup(vks_scanner *scanner) {
    for (;;) {
        vks_skip_blank(scanner, 0);
        if (vks_accept(scanner, "<!--"))
            (void)vks_skip_past(scanner, "-->");
        else if (vks_accept(scanner, "<?") || vks_accept(scanner, "<!DOCTYPE"))
            (void)vks_skip_past(scanner, ">");
        else
            return;
    }
}

static vks_status read_start_tag(vks_parser *parser, vks_token *name, bool *is_empty) {
    vks_scanner *scanner = &parser->scanner;
    if (!vks_accept(scanner, "<"))
        return vks_expected(scanner, "an element", parser->error);
    *name = vks_take_until(scanner, " \t/<>\"'");
    if (!name->length)
        return vks_expected(scanner, "the name of an element", parser->error);
    for (;;) {
        *is_empty = vks_accept(scanner, "/>");
        if (*is_empty || vks_accept(scanner, ">"))
            return VKS_OK;
        const char c = vks_peek(scanner, 0);
        vks_token attribute;
        if (c == '\0' || c == '<')
            return vks_expected(scanner, "'>'", parser->error);
        if (c == '"' || c == '\'')
            VKS_TRY(vks_take_quoted(scanner, &attribute, parser->error));
        else
            vks_advance(scanner);
    }
}

static vks_status read_end_tag(vks_parser *parser, vks_token name) {
    vks_scanner *scanner = &parser->scanner;
    const vks_token found = vks_take_until(scanner, " \t>");
    vks_skip_blank(scanner, 0);
    if (!vks_accept(scanner, ">"))
        return vks_expected(scanner, "'>'", parser->error);
    if (found.length != name.length || memcmp(found.text, name.text, name.length) != 0)
        return VKS_BAD_LINE(parser->error, found.line, "</%.*s> does not match <%.*s> of line %d",
                            VKS_SHOW(found), VKS_SHOW(name), name.line);
    return VKS_OK;
}

static vks_status read_value(vks_parser *parser) {
    vks_scanner *scanner = &parser->scanner;
    const char c = vks_peek(scanner, 0);
    vks_token value;
    if (c == '\0')
        return vks_expected(scanner, "a closing tag", parser->error);
    if (c == '"' || c == '\'')
        VKS_TRY(vks_take_quoted(scanner, &value, parser->error));
    else
        value = vks_take_until(scanner, " \t<");
    return vks_add_value(parser, value);
}

// NOLINTNEXTLINE(misc-no-recursion): vks_enter limits the depth.
static vks_status read_content(vks_parser *parser, vks_token name) {
    vks_scanner *scanner = &parser->scanner;
    for (skip_markup(scanner); !vks_accept(scanner, "</"); skip_markup(scanner)) {
        if (!vks_looks_at(scanner, "<")) {
            VKS_TRY(read_value(parser));
            continue;
        }
        vks_token child = {.text = ""};
        bool is_empty = false;
        VKS_TRY(read_start_tag(parser, &child, &is_empty));
        const vks_token *key = vks_token_is(child, "_") ? NULL : &child;
        VKS_TRY(vks_enter(parser, key));
        if (!is_empty)
            VKS_TRY(read_content(parser, child));
        vks_leave(parser, key);
    }
    return read_end_tag(parser, name);
}

vks_status vks_parse_xml(vks_parser *parser) {
    vks_scanner *scanner = &parser->scanner;
    vks_token root = {.text = ""};
    bool is_empty = false;
    skip_markup(scanner);
    VKS_TRY(read_start_tag(parser, &root, &is_empty));
    if (!vks_token_is(root, "opencv_storage"))
        return VKS_BAD_LINE(parser->error, root.line,
                            "the root element is <%.*s>, where OpenCV writes <opencv_storage>",
                            VKS_SHOW(root));
    if (!is_empty)
        VKS_TRY(read_content(parser, root));
    skip_markup(scanner);
    return scanner->at == scanner->end
               ? VKS_OK
               : vks_expected(scanner, "the end of the file", parser->error);
}
