#include "io/inputs.h"

#include "io/image/image.h"
#include "io/names.h"
#include "io/video/reader.h"
#include "support/list.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_LIST_BYTES = 1 << 30, MAX_LINE_BYTES = 2 * PATH_MAX };
#define TOO_LARGE "the list is larger than the limit of 1 GiB"
#define NOT_A_LIST "not a list of file names, one a line: "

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

void cli_inputs_free(cli_inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++)
        free(inputs->paths[i]);
    free(inputs->paths);
    *inputs = (cli_inputs){0};
}

static cli_exit fail_list(cli_list *list, const char *cause) {
    cli_report("%s: %s", cli_input_name(list->source.path), cause);
    list->ended = true;
    return CLI_BAD_INPUT;
}

cli_exit cli_list_open(cli_list *list, const char *path) {
    *list = (cli_list){0};
    vks_error error;
    if (cli_source_open_bare(&list->source, path, &error) != VKS_OK)
        return fail_list(list, error.message);
    list->source.stop = &list->stop;
    return list->source.size > MAX_LIST_BYTES ? fail_list(list, TOO_LARGE) : CLI_OK;
}

/* A name that cannot be found is added as it stands, to get its message in its turn. */
static cli_exit add_line(const cli_list *list, cli_inputs *inputs, const char *line) {
    char path[PATH_MAX];
    if (cli_is_standard_stream(line) && cli_is_standard_stream(list->source.path)) {
        cli_report("standard input ('-') can be read only once");
        return CLI_BAD_INPUT;
    }
    if (cli_find_typed(path, "", line))
        return cli_inputs_add(inputs, path);
    return cli_names_nothing(line) ? CLI_OK : append(inputs, line);
}

cli_exit cli_list_read_line(cli_list *list, cli_inputs *inputs) {
    cli_source *source = &list->source;
    char line[MAX_LINE_BYTES + 1];
    size_t length = 0;
    for (; !(list->ended = !cli_source_peek(source, length + 1)); length++) {
        const char next = (char)source->ahead[length];
        if (next == '\n' || next == '\r')
            break;
        if (next == '\0')
            return fail_list(list,
                             NOT_A_LIST "it holds a zero byte, as UTF-16 does; save it as UTF-8");
        if (length == MAX_LINE_BYTES)
            return fail_list(list, NOT_A_LIST "a line is longer than any name");
        line[length] = next;
    }
    if (source->failure)
        return fail_list(list, strerror(source->failure));
    line[length] = '\0';
    cli_source_skip(source, length + !list->ended);
    const char *text = list->used ? line : cli_skip_byte_order_mark(line);
    list->used += length + 1;
    return add_line(list, inputs, text);
}

cli_exit cli_list_read_all(cli_list *list, cli_inputs *inputs) {
    cli_exit status = CLI_OK;
    while (!list->ended)
        status = cli_worst(status, list->used > MAX_LIST_BYTES ? fail_list(list, TOO_LARGE)
                                                               : cli_list_read_line(list, inputs));
    return status;
}

void cli_list_close(cli_list *list) {
    cli_source_close(&list->source);
}
