/* Between the parsers of each syntax and document.c, which collects what they find. */
#ifndef VKS_MODEL_SYNTAX_H
#define VKS_MODEL_SYNTAX_H

#include "model/document.h"

#include <vksight/model.h>

typedef struct vks_parser {
    vks_scanner scanner;
    vks_error *error;
    int comments;
    int nesting;

    vks_field *fields, *current;
    size_t field_count;
    vks_token keys[VKS_MODEL_MAX_FILE_NESTING]; /* From the top level down to the scanner. */
    int key_count;
    const char *chosen_map; /* The text of the key of the first top-level map. */
} vks_parser;

vks_status vks_parse_xml(vks_parser *parser);
vks_status vks_parse_yaml(vks_parser *parser);
vks_status vks_parse_json(vks_parser *parser);

/* Goes into, and out of, the value of a key or, if `key` is NULL, an item of a list. */
vks_status vks_enter(vks_parser *parser, const vks_token *key);
void vks_leave(vks_parser *parser, const vks_token *key);

vks_status vks_add_value(vks_parser *parser, vks_token value);

#endif
