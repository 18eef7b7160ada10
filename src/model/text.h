/* Scanning the text of model files, and reading its numbers the same in every locale. */
#ifndef VKS_MODEL_TEXT_H
#define VKS_MODEL_TEXT_H

#include "base/error.h"

typedef struct vks_token {
    const char *text; /* Not terminated. */
    size_t length;
    int line;
} vks_token;

/* Over fewer than INT_MAX bytes, so that lines and columns fit an int. */
typedef struct vks_scanner {
    const char *at, *end, *line_start;
    int line;
} vks_scanner;

typedef enum vks_file_kind {
    VKS_FILE_EMPTY,
    VKS_FILE_GZIP,
    VKS_FILE_BINARY,
    VKS_FILE_XML,
    VKS_FILE_JSON,
    VKS_FILE_LIBLINEAR,
    VKS_FILE_LIBSVM,
    VKS_FILE_SVMLIGHT,
    VKS_FILE_NUMBERS,
    VKS_FILE_YAML /* Or anything else. */
} vks_file_kind;

enum { VKS_HASH_COMMENTS = 1, VKS_SLASH_COMMENTS = 2 };

#define VKS_BAD_LINE(error, line, format, ...)                                                     \
    VKS_FAIL(error, VKS_BAD_FILE, "line %d: " format, line, __VA_ARGS__)

/* The arguments of "%.*s" for the beginning of a token. */
#define VKS_SHOW(token) vks_shown_length(token), (token).text

vks_file_kind vks_identify(const char *bytes, size_t size);

/* Begins after any byte-order mark. */
vks_scanner vks_scan(const char *bytes, size_t size);

/* 0 at the end. */
static inline char vks_peek(const vks_scanner *scanner, size_t ahead) {
    return (char)((size_t)(scanner->end - scanner->at) > ahead ? scanner->at[ahead] : 0);
}

static inline bool vks_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

void vks_advance(vks_scanner *scanner);
bool vks_looks_at(const vks_scanner *scanner, const char *text);
bool vks_accept(vks_scanner *scanner, const char *text);

/* Both stop at the end if need be, which vks_skip_past reports as false. */
bool vks_skip_past(vks_scanner *scanner, const char *text);
void vks_skip_blank(vks_scanner *scanner, int comments);

/* Takes what stands before the next of `stops` or the line's end, less trailing space. */
vks_token vks_take_until(vks_scanner *scanner, const char *stops);

/* Skips white space and comments that begin with '#', and takes what stands before the next. */
vks_token vks_take_word(vks_scanner *scanner);

/* Takes a quoted string with its quotes. */
vks_status vks_take_quoted(vks_scanner *scanner, vks_token *token, vks_error *error);

/* Fails with a message that sets `expected` against what stands at the scanner. */
vks_status vks_expected(const vks_scanner *scanner, const char *expected, vks_error *error);

bool vks_token_is(vks_token token, const char *text);
int vks_shown_length(vks_token token);

/* False unless the whole token is a finite decimal number. */
bool vks_parse_number(vks_token token, double *number);

/* A plain cast is undefined beyond the range of a float; this gives an infinity. */
float vks_to_float(double number);

#endif
