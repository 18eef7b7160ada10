#include "io/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool cli_is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *cli_input_name(const char *path) {
    return cli_is_standard_stream(path) ? "standard input" : path;
}

const char *cli_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *cli_extension(const char *path) {
    const char *dot = strrchr(cli_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool cli_has_extension(const char *path, const char *extension) {
    return strcasecmp(cli_extension(path), extension) == 0;
}

bool cli_join_path(char path[PATH_MAX], const char *folder, const char *name) {
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, *cli_base_name(folder) ? "/" : "", name) <
        PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

bool cli_make_folders(const char *path) {
    char folder[PATH_MAX];
    if (!cli_join_path(folder, path, ""))
        return false;
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    errno = ENOTDIR;
    return cli_is_folder(path);
}

bool cli_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}
