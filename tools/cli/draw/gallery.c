#include "draw/gallery.h"

#include "io/paths.h"
#include "io/video/writer.h"

#include <errno.h>
#include <string.h>

/* The command line decides, not how many pictures a folder turns out to hold, so that scripts can
 * rely on it. */
cli_exit cli_gallery_choose(cli_gallery *gallery, const cli_command *command, bool several_inputs) {
    const char *path = gallery->path;
    const bool names_folder = !*cli_base_name(path) || cli_is_folder(path);
    gallery->is_folder = several_inputs || names_folder;
    const bool names_file = cli_image_can_save(path) || cli_video_can_save(path);
    if (several_inputs && !names_folder && names_file)
        return cli_usage_error(command, "%s is '%s'; with several inputs it must be a folder",
                               gallery->option, path);
    if (!gallery->is_folder && !names_file)
        return cli_usage_error(command,
                               "%s is '%s'; it must end in " CLI_SAVED_EXTENSIONS
                               " for a picture, in " CLI_VIDEO_EXTENSIONS
                               " for a video, or in / for a folder",
                               gallery->option, path);
    return CLI_OK;
}

static cli_exit check_file(const char *path) {
    CLI_TRY(cli_check_unprotected(path));
    return cli_check_not_results(path);
}

cli_exit cli_gallery_open(const cli_gallery *gallery) {
    if (!gallery->is_folder)
        return check_file(gallery->path);
    if (cli_make_folders(gallery->path))
        return CLI_OK;
    cli_report("%s: cannot create the folder: %s", gallery->path, strerror(errno));
    return CLI_BAD_INPUT;
}

static cli_exit name_in_folder(const cli_gallery *gallery, const char *input, size_t number,
                               bool is_video, char path[PATH_MAX]) {
    const char *base = cli_is_standard_stream(input) ? "stdin" : cli_base_name(input);
    const bool keeps_format = is_video ? cli_video_can_save(base) : cli_image_can_save(base);
    const char *added = is_video ? gallery->video_extension : ".png";
    const char *extension = keeps_format ? cli_extension(base) : added;
    const int stem_length = (int)(strlen(base) - (keeps_format ? strlen(extension) : 0));
    char suffix[32] = "", name[PATH_MAX];
    do {
        (void)snprintf(name, sizeof name, "%.*s%s%s", stem_length, base, suffix, extension);
        if (!cli_join_path(path, gallery->path, name)) {
            cli_report("%s: cannot copy it to %s: %s", input, gallery->path, strerror(errno));
            return CLI_BAD_INPUT;
        }
        (void)snprintf(suffix, sizeof suffix, "-%zu", number++);
    } while (cli_file_set_has(&gallery->written, path));
    return CLI_OK;
}

cli_exit cli_gallery_name(const cli_gallery *gallery, const char *input, size_t number,
                          bool is_video, char path[PATH_MAX]) {
    if (gallery->is_folder)
        CLI_TRY(name_in_folder(gallery, input, number, is_video, path));
    else if (!cli_join_path(path, "", gallery->path)) {
        cli_report("%s: %s", gallery->path, strerror(errno));
        return CLI_BAD_INPUT;
    }
    return check_file(path);
}
