#include "draw/gallery.h"

#include "draw/canvas.h"
#include "io/paths.h"
#include "io/video/writer.h"

#include <errno.h>
#include <string.h>

cli_exit cli_gallery_open(const cli_gallery *gallery) {
    if (!gallery->is_folder)
        return cli_check_not_input(gallery->inputs, gallery->path);
    if (cli_make_folders(gallery->path))
        return CLI_OK;
    cli_report("%s: cannot create the folder: %s", gallery->path, strerror(errno));
    return CLI_BAD_INPUT;
}

static cli_exit name_in_folder(const cli_gallery *gallery, const char *input, size_t number,
                               bool is_video, char path[PATH_MAX]) {
    const char *base = cli_is_standard_stream(input) ? "stdin" : cli_base_name(input);
    const bool keeps_format = is_video ? cli_video_can_save(base) : cli_image_can_save(base);
    const char *added = is_video ? ".mp4" : ".png";
    const char *extension = keeps_format ? cli_extension(base) : added;
    const int stem_length = (int)(strlen(base) - (keeps_format ? strlen(extension) : 0));
    char suffix[32] = "", name[PATH_MAX];
    do {
        (void)snprintf(name, sizeof name, "%.*s%s%s", stem_length, base, suffix, extension);
        if (!cli_join_path(path, gallery->path, name)) {
            cli_report("%s: cannot draw it in %s: %s", input, gallery->path, strerror(errno));
            return CLI_BAD_INPUT;
        }
        (void)snprintf(suffix, sizeof suffix, "-%zu", number++);
    } while (cli_file_set_has(&gallery->drawn, path));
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
    return cli_check_not_input(gallery->inputs, path);
}

cli_exit cli_gallery_add(cli_gallery *gallery, const char *input, size_t number,
                         const cli_image *image, const vks_box_list *boxes) {
    char path[PATH_MAX];
    CLI_TRY(cli_gallery_name(gallery, input, number, false, path));
    cli_image canvas;
    vks_error error;
    if (cli_image_copy_as_rgb(image, &canvas, &error) != VKS_OK)
        return cli_fail(path, &error);
    cli_draw_boxes(&canvas, boxes);
    const cli_exit status = cli_image_save(&canvas, path);
    cli_image_free(&canvas);
    return status == CLI_OK ? cli_file_set_add(&gallery->drawn, path) : status;
}

void cli_gallery_free(cli_gallery *gallery) {
    cli_file_set_free(&gallery->drawn);
}
