#include "io/labels/values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistr.h>

bool cli_parse_coordinate(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value) && !strpbrk(text, "xX");
}

bool cli_parse_mark(const char *text, bool *value) {
    double number = 0;
    const bool is_number = cli_parse_coordinate(text, &number);
    *value = (is_number && number == 1) || !strcasecmp(text, "true") || !strcasecmp(text, "yes");
    return *value || !*text || (is_number && number == 0) || !strcasecmp(text, "false") ||
           !strcasecmp(text, "no");
}

char *cli_trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return text;
}

char *cli_next_line(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    if (!*line)
        return NULL;
    *rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    *end = '\0';
    return cli_trim(line);
}

bool cli_is_utf8(const char *text) {
    return !u8_check((const uint8_t *)text, strlen(text));
}

vks_size cli_stated_size(double width, double height) {
    const bool possible = width >= 1 && height >= 1 && width <= INT32_MAX && height <= INT32_MAX;
    return possible ? (vks_size){(int32_t)width, (int32_t)height} : (vks_size){0};
}

void cli_add_point(cli_bounds *bounds, double x, double y) {
    if (!bounds->points)
        *bounds = (cli_bounds){x, y, x, y, 0};
    *bounds = (cli_bounds){fmin(bounds->left, x), fmin(bounds->top, y), fmax(bounds->right, x),
                           fmax(bounds->bottom, y), bounds->points + 1};
}

cli_label cli_label_around(const cli_bounds *bounds) {
    return (cli_label){.x = bounds->left,
                       .y = bounds->top,
                       .width = bounds->right - bounds->left,
                       .height = bounds->bottom - bounds->top};
}

cli_label cli_centred_label(double x, double y, double width, double height) {
    return (cli_label){.x = x - width / 2, .y = y - height / 2, .width = width, .height = height};
}

cli_label cli_turned_label(cli_label label, double degrees, bool is_round) {
    if (degrees == 0)
        return label;
    const double cosine = fabs(cos(degrees * M_PI / 180)), sine = fabs(sin(degrees * M_PI / 180));
    const double width = label.width, height = label.height;
    label.width = is_round ? hypot(width * cosine, height * sine) : width * cosine + height * sine;
    label.height = is_round ? hypot(width * sine, height * cosine) : width * sine + height * cosine;
    label.x += (width - label.width) / 2;
    label.y += (height - label.height) / 2;
    return label;
}
