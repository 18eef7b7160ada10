#include "io/labels/reader.h"

#include "io/paths.h"
#include "support/list.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_CLASSES = 4096 };

cli_exit cli_bad_labels(const cli_label_reader *reader, size_t line, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line)
        cli_report("%s: line %zu: %s", reader->path, line, cause);
    else
        cli_report("%s: %s", reader->path, cause);
    return CLI_BAD_INPUT;
}

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static bool find_exactly(char path[PATH_MAX], const char *folder, const char *name) {
    return cli_join_path(path, folder, name) && is_file(path);
}

/* Counts the pictures that are named `stem` and an extension, and gives one of them. */
static size_t find_stem(char path[PATH_MAX], const char *folder, const char *stem, size_t length) {
    static const char *const extensions[][2] = {{"png", "PNG"},   {"jpg", "JPG"}, {"jpeg", "JPEG"},
                                                {"bmp", "BMP"},   {"ppm", "PPM"}, {"pgm", "PGM"},
                                                {"webp", "WEBP"}, {"tif", "TIF"}, {"tiff", "TIFF"}};
    size_t count = 0;
    for (size_t i = 0; i < CLI_COUNT(extensions); i++)
        for (size_t spelling = 0; spelling < 2; spelling++) {
            char name[PATH_MAX], found[PATH_MAX];
            if (snprintf(name, sizeof name, "%.*s.%s", (int)length, stem, extensions[i][spelling]) <
                    PATH_MAX &&
                find_exactly(found, folder, name)) {
                memcpy(path, found, strlen(found) + 1);
                count++;
                break;
            }
        }
    return count;
}

/* Labels often hold the paths of the machine that made them, so leading folders may be dropped. */
static bool find_named(char path[PATH_MAX], const char *folder, const char *name) {
    char unix_name[PATH_MAX];
    if (!*name || !cli_join_path(unix_name, "", name))
        return false;
    for (char *slash = unix_name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    for (const char *tail = unix_name; tail; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        while (strncmp(tail, "./", 2) == 0)
            tail += 2;
        if (find_exactly(path, folder, tail) || find_stem(path, folder, tail, strlen(tail)) == 1)
            return true;
        if (*name == '/' && find_exactly(path, "", name))
            return true;
    }
    return false;
}

cli_exit cli_add_picture(cli_label_reader *reader, const char *name, bool by_file,
                         vks_size stated_size) {
    cli_dataset *dataset = reader->dataset;
    const char *stem = cli_base_name(reader->path);
    char path[PATH_MAX];
    /* The file's own name comes first: renaming a pair of files leaves the old name inside. */
    const size_t namesakes =
        by_file ? find_stem(path, reader->folder, stem, (size_t)(cli_extension(stem) - stem)) : 0;
    const bool found = namesakes == 1 || find_named(path, reader->folder, name);
    if (!found && namesakes > 1)
        return cli_bad_labels(reader, 0, "%zu pictures have this file's name; keep one", namesakes);
    CLI_APPEND(dataset->pictures, dataset->count,
               (cli_picture){.stated_size = stated_size, .unusable = !found});
    const char *missing = *name ? name : stem;
    dataset->pictures[dataset->count - 1].path = strdup(found ? path : missing);
    return dataset->pictures[dataset->count - 1].path ? CLI_OK : cli_out_of_memory();
}

static cli_exit note_class(cli_label_reader *reader, const char *name) {
    for (size_t i = 0; i < reader->class_count; i++)
        if (strcasecmp(reader->classes[i], name) == 0)
            return CLI_OK;
    if (reader->class_count == MAX_CLASSES)
        return cli_bad_labels(reader, 0, "there are more than %d classes", MAX_CLASSES);
    CLI_APPEND(reader->classes, reader->class_count, strdup(name));
    return reader->classes[reader->class_count - 1] ? CLI_OK : cli_out_of_memory();
}

cli_exit cli_add_label(cli_label_reader *reader, size_t picture, const char *class_name,
                       const char *alias, cli_label label) {
    const cli_texts *wanted = &reader->dataset->classes;
    bool is_wanted = wanted->count == 0;
    if (class_name && *class_name)
        CLI_TRY(note_class(reader, class_name));
    for (size_t i = 0; i < wanted->count; i++)
        if ((class_name && strcasecmp(wanted->values[i], class_name) == 0) ||
            (alias && strcmp(wanted->values[i], alias) == 0))
            is_wanted = reader->class_met[i] = true;
    cli_picture *to = &reader->dataset->pictures[picture];
    if (is_wanted)
        CLI_APPEND(to->labels, to->label_count, label);
    return CLI_OK;
}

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

vks_size cli_stated_size(double width, double height) {
    const bool possible = width >= 1 && height >= 1 && width <= INT32_MAX && height <= INT32_MAX;
    return possible ? (vks_size){(int32_t)width, (int32_t)height} : (vks_size){0};
}
