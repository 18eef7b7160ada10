#include "io/inputs.h"

#include "io/image/image.h"
#include "io/paths.h"
#include "io/video/reader.h"
#include "support/list.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <vksight/file.h>

enum { MAX_LIST_BYTES = 1 << 30 };

static cli_exit append(cli_inputs *inputs, const char *path) {
    char **paths = cli_make_room(inputs->paths, inputs->count, sizeof *paths);
    if (!paths)
        return CLI_BAD_INPUT;
    inputs->paths = paths;
    char *copy = strdup(path);
    if (!copy)
        return cli_out_of_memory();
    inputs->paths[inputs->count++] = copy;
    return CLI_OK;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* Opening a pipe would block. A broken link passes, to get its message. */
static bool is_wanted(const cli_inputs *inputs, const char *path) {
    struct stat info;
    return (stat(path, &info) != 0 || S_ISREG(info.st_mode)) &&
           ((inputs->with_video && cli_video_is_likely(path)) || cli_image_is_likely(path));
}

static cli_exit add_folder(cli_inputs *inputs, const char *folder) {
    struct dirent **entries = NULL;
    /* The program stays in the C locale, where alphasort compares bytes. */
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        cli_report("%s: cannot read the folder: %s", folder, strerror(errno));
        return CLI_BAD_INPUT;
    }
    cli_exit status = CLI_OK;
    int skipped = 0;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        if (cli_join_path(path, folder, entries[i]->d_name) && is_wanted(inputs, path))
            status = cli_worst(status, append(inputs, path));
        else
            skipped++;
        free(entries[i]);
    }
    free(entries);
    if (skipped == count) {
        cli_report("%s: the folder holds no pictures (subfolders are not searched)", folder);
        return CLI_BAD_INPUT;
    }
    if (skipped)
        cli_report("%s: subfolders and other files skipped: %d", folder, skipped);
    return status;
}

cli_exit cli_inputs_add(cli_inputs *inputs, const char *path) {
    const bool folder = !cli_is_standard_stream(path) && cli_is_folder(path);
    return folder ? add_folder(inputs, path) : append(inputs, path);
}

static cli_exit add_lines(cli_inputs *inputs, char *text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    cli_exit status = CLI_OK;
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        status = cli_worst(status, cli_inputs_add(inputs, line));
    return status;
}

cli_exit cli_inputs_add_list(cli_inputs *inputs, const char *list) {
    const char *name = cli_input_name(list);
    char *text = NULL;
    size_t size = 0;
    vks_error error;
    if ((cli_is_standard_stream(list)
             ? vks_read_stream(stdin, name, MAX_LIST_BYTES, &text, &size, &error)
             : vks_read_file(list, MAX_LIST_BYTES, &text, &size, &error)) != VKS_OK)
        return cli_fail(NULL, &error);
    cli_exit status = CLI_BAD_INPUT;
    if (strlen(text) == size)
        status = add_lines(inputs, text);
    else
        cli_report("%s: not a list of file names, one a line: it holds a zero byte", name);
    free(text);
    return status;
}

void cli_inputs_free(cli_inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++)
        free(inputs->paths[i]);
    free(inputs->paths);
    *inputs = (cli_inputs){0};
}
