#include "model/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_BYTES = 400, MAX_EXPONENT = 9999, MAX_SHOWN_BYTES = 40 };

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

vks_scanner vks_scan(const char *bytes, size_t size) {
    vks_scanner scanner = {bytes, bytes + size, bytes, 1};
    (void)vks_accept(&scanner, "\xef\xbb\xbf");
    scanner.line_start = scanner.at;
    return scanner;
}

void vks_advance(vks_scanner *scanner) {
    if (scanner->at == scanner->end)
        return;
    const char c = *scanner->at++;
    if (c == '\n' || (c == '\r' && vks_peek(scanner, 0) != '\n')) {
        scanner->line++;
        scanner->line_start = scanner->at;
    }
}

bool vks_looks_at(const vks_scanner *scanner, const char *text) {
    for (size_t i = 0; text[i]; i++)
        if (vks_peek(scanner, i) != text[i])
            return false;
    return true;
}

bool vks_accept(vks_scanner *scanner, const char *text) {
    if (!vks_looks_at(scanner, text))
        return false;
    scanner->at += strlen(text);
    return true;
}

bool vks_skip_past(vks_scanner *scanner, const char *text) {
    for (; scanner->at < scanner->end; vks_advance(scanner))
        if (vks_accept(scanner, text))
            return true;
    return false;
}

void vks_skip_blank(vks_scanner *scanner, int comments) {
    const bool hash = comments & VKS_HASH_COMMENTS, slash = comments & VKS_SLASH_COMMENTS;
    for (;;) {
        if (vks_is_space(vks_peek(scanner, 0)))
            vks_advance(scanner);
        else if ((hash && vks_accept(scanner, "#")) || (slash && vks_accept(scanner, "//")))
            (void)vks_take_until(scanner, "");
        else if (slash && vks_accept(scanner, "/*"))
            (void)vks_skip_past(scanner, "*/");
        else
            return;
    }
}

vks_token vks_take_until(vks_scanner *scanner, const char *stops) {
    vks_token token = {scanner->at, 0, scanner->line};
    for (char c = vks_peek(scanner, 0); is_digit(c) || (!is_line_end(c) && !strchr(stops, c));
         c = vks_peek(scanner, 0)) {
        scanner->at++;
        if (!vks_is_space(c))
            token.length = (size_t)(scanner->at - token.text);
    }
    return token;
}

vks_token vks_take_word(vks_scanner *scanner) {
    vks_skip_blank(scanner, VKS_HASH_COMMENTS);
    return vks_take_until(scanner, " \t#");
}

vks_status vks_take_quoted(vks_scanner *scanner, vks_token *token, vks_error *error) {
    *token = (vks_token){scanner->at, 0, scanner->line};
    const char quote = *scanner->at++;
    for (char c = vks_peek(scanner, 0); !is_line_end(c); c = vks_peek(scanner, 0)) {
        scanner->at++;
        const char next = vks_peek(scanner, 0);
        if (quote == '"' ? c == '\\' && !is_line_end(next) : c == quote && next == quote) {
            scanner->at++;
        } else if (c == quote) {
            token->length = (size_t)(scanner->at - token->text);
            return VKS_OK;
        }
    }
    return vks_expected(scanner, "a closing quote", error);
}

vks_status vks_expected(const vks_scanner *scanner, const char *expected, vks_error *error) {
    if (scanner->at == scanner->end)
        return VKS_BAD_LINE(error, scanner->line,
                            "expected %s, but the file ends; is it cut short?", expected);
    vks_scanner rest = *scanner;
    const vks_token found = vks_take_until(&rest, "");
    if (!found.length)
        return VKS_BAD_LINE(error, found.line, "expected %s, but the line ends", expected);
    return VKS_BAD_LINE(error, found.line, "expected %s, but found '%.*s'", expected,
                        VKS_SHOW(found));
}

bool vks_token_is(vks_token token, const char *text) {
    return token.length == strlen(text) && memcmp(token.text, text, token.length) == 0;
}

/* Stops before a control character, and never inside a UTF-8 sequence. */
int vks_shown_length(vks_token token) {
    size_t length = 0;
    for (; length < token.length; length++) {
        const unsigned char c = (unsigned char)token.text[length];
        if ((c < ' ' && c != '\t') || length >= MAX_SHOWN_BYTES + ((c & 0xc0) == 0x80 ? 3 : 0))
            break;
    }
    return (int)length;
}

static bool accept_minus(vks_scanner *scanner) {
    return !vks_accept(scanner, "+") && vks_accept(scanner, "-");
}

static size_t copy_digits(vks_scanner *scanner, char *to) {
    size_t count = 0;
    while (is_digit(vks_peek(scanner, 0)))
        to[count++] = *scanner->at++;
    return count;
}

static bool parse_exponent(vks_scanner *scanner, int *exponent) {
    if (!vks_accept(scanner, "e") && !vks_accept(scanner, "E"))
        return true;
    const int sign = accept_minus(scanner) ? -1 : 1;
    const char *first = scanner->at;
    for (; is_digit(vks_peek(scanner, 0)); scanner->at++)
        if (*exponent <= MAX_EXPONENT)
            *exponent = *exponent * 10 + (*scanner->at - '0');
    *exponent *= sign;
    return scanner->at > first;
}

/* Only the decimal point depends on the locale, so strtod gets 1.25e3 as 125e1. */
bool vks_parse_number(vks_token token, double *number) {
    if (token.length > MAX_NUMBER_BYTES)
        return false;
    vks_scanner scanner = {.at = token.text, .end = token.text + token.length};
    char digits[MAX_NUMBER_BYTES + 16];
    const bool negative = accept_minus(&scanner);
    const size_t whole = copy_digits(&scanner, digits);
    const size_t fraction = vks_accept(&scanner, ".") ? copy_digits(&scanner, digits + whole) : 0;
    const size_t count = whole + fraction;
    int exponent = 0;
    if (!count || !parse_exponent(&scanner, &exponent) || scanner.at != scanner.end)
        return false;
    (void)snprintf(digits + count, sizeof digits - count, "e%d", exponent - (int)fraction);
    const double size = strtod(digits, NULL);
    *number = negative ? -size : size;
    return size <= DBL_MAX;
}

float vks_to_float(double number) {
    if (fabs(number) > FLT_MAX)
        return number < 0 ? -INFINITY : INFINITY;
    return (float)number;
}

static bool looks_at_numbers(vks_scanner scanner) {
    while (vks_accept(&scanner, "[") || vks_accept(&scanner, "{"))
        vks_skip_blank(&scanner, VKS_HASH_COMMENTS | VKS_SLASH_COMMENTS);
    (void)accept_minus(&scanner);
    (void)vks_accept(&scanner, ".");
    return is_digit(vks_peek(&scanner, 0));
}

vks_file_kind vks_identify(const char *bytes, size_t size) {
    vks_scanner scanner = vks_scan(bytes, size);
    if (vks_looks_at(&scanner, "\x1f\x8b"))
        return VKS_FILE_GZIP;
    if (memchr(bytes, 0, size))
        return VKS_FILE_BINARY;
    vks_skip_blank(&scanner, VKS_HASH_COMMENTS | VKS_SLASH_COMMENTS);
    if (scanner.at == scanner.end)
        return VKS_FILE_EMPTY;
    if (looks_at_numbers(scanner))
        return VKS_FILE_NUMBERS;
    if (vks_looks_at(&scanner, "<"))
        return VKS_FILE_XML;
    if (vks_looks_at(&scanner, "{"))
        return VKS_FILE_JSON;
    const vks_token word = vks_take_until(&scanner, " \t");
    if (vks_token_is(word, "solver_type"))
        return VKS_FILE_LIBLINEAR;
    if (vks_token_is(word, "SVM-light"))
        return VKS_FILE_SVMLIGHT;
    return vks_token_is(word, "svm_type") ? VKS_FILE_LIBSVM : VKS_FILE_YAML;
}
