#include "io/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <uninorm.h>
#include <unistd.h>

static const char blank[] = " \t\r\n";

char *cli_skip_byte_order_mark(char *text) {
    static const char mark[] = "\xEF\xBB\xBF";
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : text;
}

bool cli_names_nothing(const char *line) {
    line += strspn(line, blank);
    return !*line || *line == '#';
}

bool cli_clean_name(char clean[PATH_MAX], const char *name) {
    name += strspn(name, blank);
    size_t length = strlen(name);
    while (length && isspace((unsigned char)name[length - 1]))
        length--;
    if (length >= 2 && strchr("\"'", *name) && name[length - 1] == *name) {
        name++;
        length -= 2;
    }
    if (length == 0 || length >= PATH_MAX)
        return false;
    memcpy(clean, name, length);
    clean[length] = '\0';
    for (char *slash = clean; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

/* Puts `length` bytes of `part` at `path + used`, in a Unicode form unless that is NULL. */
static bool exists_as(char path[PATH_MAX], size_t used, const char *part, size_t length,
                      uninorm_t form) {
    uint8_t *normal =
        form ? u8_normalize(form, (const uint8_t *)part, length, NULL, &length) : NULL;
    const bool fits = (normal || !form) && used + length < PATH_MAX;
    if (fits) {
        memcpy(path + used, form ? (const char *)normal : part, length);
        path[used + length] = '\0';
    }
    free(normal);
    return fits && exists(path);
}

/* Part by part, since a folder and the files in it may come from different systems. */
static bool find_any_form(char path[PATH_MAX], const char *folder, const char *name) {
    if (!cli_join_path(path, folder, ""))
        return false;
    for (size_t length = 0; *name; name += length) {
        const size_t used = strlen(path);
        length = strcspn(name, "/");
        length += name[length] == '/';
        if (!exists_as(path, used, name, length, NULL) &&
            !exists_as(path, used, name, length, UNINORM_NFC) &&
            !exists_as(path, used, name, length, UNINORM_NFD))
            return false;
    }
    return true;
}

bool cli_find_typed(char path[PATH_MAX], const char *folder, const char *name) {
    if (*name && cli_join_path(path, folder, name) && exists(path))
        return true;
    char clean[PATH_MAX];
    if (!cli_clean_name(clean, name))
        return false;
    if (!is_ascii(clean))
        return find_any_form(path, folder, clean);
    return strcmp(clean, name) != 0 && cli_join_path(path, folder, clean) && exists(path);
}
