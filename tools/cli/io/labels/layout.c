#include "io/labels/layout.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const struct {
    const char *labels, *pictures;
} twins[] = {{"labels", "images"},
             {"labels", "JPEGImages"},
             {"Annotations", "JPEGImages"},
             {"annotations", "images"}};

/* Training never falls back on pictures that are meant for measuring. */
static const struct {
    const char *name;
    int to_train, to_measure;
} splits[] = {{"train", 2, 1}, {"training", 2, 1},   {"trainval", 1, 2}, {"val", 0, 4},
              {"valid", 0, 4}, {"validation", 0, 4}, {"test", 0, 3},     {"testing", 0, 3}};

bool cli_folder_of(char folder[PATH_MAX], const char *path) {
    return snprintf(folder, PATH_MAX, "%.*s", (int)(cli_base_name(path) - path), path) < PATH_MAX;
}

bool cli_with_extension(char result[PATH_MAX], const char *path, const char *extension) {
    return snprintf(result, PATH_MAX, "%.*s%s", (int)(cli_extension(path) - path), path,
                    extension) < PATH_MAX;
}

bool cli_swap_folder(char result[PATH_MAX], const char *path, const char *from, const char *to) {
    const size_t length = strlen(from);
    const char *last = NULL;
    for (const char *at = path; (at = strstr(at, from)); at++)
        if ((at == path || at[-1] == '/') && (at[length] == '/' || !at[length]))
            last = at;
    return last && snprintf(result, PATH_MAX, "%.*s%s%s", (int)(last - path), path, to,
                            last + length) < PATH_MAX;
}

static bool find_twin(char twin[PATH_MAX], const char *folder, bool of_pictures) {
    char real[PATH_MAX];
    /* A path such as "." does not show its folders' names. */
    const char *paths[] = {folder, realpath(*folder ? folder : ".", real)};
    for (size_t i = 0; i < CLI_COUNT(paths) && paths[i]; i++)
        for (size_t j = 0; j < CLI_COUNT(twins); j++)
            if (cli_swap_folder(twin, paths[i], of_pictures ? twins[j].labels : twins[j].pictures,
                                of_pictures ? twins[j].pictures : twins[j].labels) &&
                cli_is_folder(twin))
                return true;
    return false;
}

bool cli_find_picture_twin(char twin[PATH_MAX], const char *folder) {
    return find_twin(twin, folder, true);
}

bool cli_find_label_twin(char twin[PATH_MAX], const char *folder) {
    return find_twin(twin, folder, false);
}

bool cli_find_file(char path[PATH_MAX], const char *folder, const char *name) {
    struct stat info;
    return cli_find_typed(path, folder, name) && stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool cli_find_folder(char path[PATH_MAX], const char *folder, const char *name) {
    return cli_find_typed(path, folder, name) && cli_is_folder(path);
}

const char *cli_skip_dots(const char *name) {
    for (size_t dots = 0; (dots = strspn(name, ".")) <= 2 && name[dots] == '/';)
        name += dots + 1;
    return name;
}

/* CLI_COUNT(splits) if it is none. A year may follow, as in COCO's train2017. */
static size_t find_split(const char *name) {
    if (strncmp(name, "obj_", 4) == 0)
        name += 4;
    size_t i = 0;
    for (; i < CLI_COUNT(splits); i++) {
        const size_t length = strlen(splits[i].name);
        if (strncasecmp(name, splits[i].name, length) != 0)
            continue;
        const char *rest = name + length + strspn(name + length, "0123456789");
        if (!*rest || strcmp(rest, "_data") == 0 || strcasecmp(rest, ".txt") == 0)
            break;
    }
    return i;
}

bool cli_is_split(const char *name) {
    return find_split(name) < CLI_COUNT(splits);
}

int cli_rate_split(const cli_dataset *dataset, const char *name) {
    const size_t i = find_split(name);
    if (i == CLI_COUNT(splits))
        return 0;
    return dataset->is_for_training ? splits[i].to_train : splits[i].to_measure;
}
