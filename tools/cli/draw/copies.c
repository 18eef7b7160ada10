#include "draw/copies.h"

#include "draw/canvas.h"

cli_copies cli_no_copies(void) {
    /* Matroska holds any kind of sound. */
    return (cli_copies){{[CLI_DRAWN] = {.option = "--draw", .video_extension = ".mp4"},
                         [CLI_BLURRED] = {.option = "--blur", .video_extension = ".mkv"}}};
}

static cli_exit check_distinct(const cli_command *command, const char *drawn, const char *blurred) {
    return cli_check_distinct(command, "--draw and --blur", drawn, blurred);
}

cli_exit cli_copies_open(const cli_copies *copies, const cli_command *command) {
    const cli_gallery *galleries = copies->galleries;
    for (size_t kind = 0; kind < CLI_COPY_KINDS; kind++)
        if (galleries[kind].path)
            CLI_TRY(cli_gallery_open(&galleries[kind]));
    return check_distinct(command, galleries[CLI_DRAWN].path, galleries[CLI_BLURRED].path);
}

void cli_copies_free(cli_copies *copies) {
    for (size_t kind = 0; kind < CLI_COPY_KINDS; kind++)
        cli_file_set_free(&copies->galleries[kind].written);
}

/* A path stays empty for a copy that is not wanted. */
static cli_exit name_copies(const cli_copies *copies, const char *input, size_t number,
                            bool is_video, char paths[CLI_COPY_KINDS][PATH_MAX]) {
    for (size_t kind = 0; kind < CLI_COPY_KINDS; kind++) {
        paths[kind][0] = '\0';
        if (copies->galleries[kind].path)
            CLI_TRY(
                cli_gallery_name(&copies->galleries[kind], input, number, is_video, paths[kind]));
    }
    if (!*paths[CLI_DRAWN] || !cli_same_output(paths[CLI_DRAWN], paths[CLI_BLURRED]))
        return CLI_OK;
    cli_report("--draw and --blur both name '%s'", paths[CLI_DRAWN]);
    return CLI_BAD_INPUT;
}

/* Marks `picture` itself, or a copy in `spare` if the other kind is still to come. */
static cli_exit mark(const cli_copies *copies, size_t kind, const cli_marks *marks,
                     const cli_image **picture, cli_image *spare) {
    vks_error error;
    if (kind == CLI_DRAWN && copies->galleries[CLI_BLURRED].path) {
        if (cli_image_copy_as_rgb(*picture, spare, &error) != VKS_OK)
            return cli_fail(NULL, &error);
        *picture = spare;
    }
    if (kind == CLI_DRAWN) {
        cli_draw_tracks(*picture, marks->boxes, marks->ids);
        return CLI_OK;
    }
    if (marks->lingering)
        cli_blur_lingering(*picture, marks->lingering);
    for (uint32_t i = 0; i < marks->boxes->count; i++)
        cli_blur_box(*picture, &vks_boxes(marks->boxes)[i]);
    return CLI_OK;
}

static cli_exit save(cli_copies *copies, size_t kind, const char *path, const cli_image *picture,
                     const cli_marks *marks) {
    cli_image spare = {0};
    cli_exit status = mark(copies, kind, marks, &picture, &spare);
    if (status == CLI_OK)
        status = cli_image_save(picture, path);
    cli_image_free(&spare);
    return status == CLI_OK ? cli_file_set_add(&copies->galleries[kind].written, path) : status;
}

cli_exit cli_copy_picture(cli_copies *copies, const char *input, size_t number,
                          const cli_image *picture, const cli_marks *marks) {
    char paths[CLI_COPY_KINDS][PATH_MAX];
    CLI_TRY(name_copies(copies, input, number, false, paths));
    cli_exit status = CLI_OK;
    for (size_t kind = 0; kind < CLI_COPY_KINDS; kind++)
        if (*paths[kind])
            status = cli_worst(status, save(copies, kind, paths[kind], picture, marks));
    return status;
}

cli_exit cli_video_copies_open(cli_video_copies *opened, cli_copies *copies, const cli_video *video,
                               size_t number) {
    *opened = (cli_video_copies){.copies = copies};
    cli_exit status = name_copies(copies, video->source.path, number, true, opened->paths);
    for (size_t kind = 0; kind < CLI_COPY_KINDS && status == CLI_OK; kind++)
        if (*opened->paths[kind])
            status = cli_video_writer_open(&opened->writers[kind], opened->paths[kind], video,
                                           kind == CLI_BLURRED);
    return status == CLI_OK ? CLI_OK : cli_video_copies_close(opened, status, CLI_OK);
}

static cli_exit add_frame(cli_video_copies *opened, size_t kind, const cli_image *picture,
                          double time, const cli_marks *marks) {
    cli_image spare = {0};
    cli_exit status = mark(opened->copies, kind, marks, &picture, &spare);
    if (status == CLI_OK)
        status = cli_video_writer_add(&opened->writers[kind], picture, time);
    cli_image_free(&spare);
    return status == CLI_OK ? CLI_OK
                            : cli_video_writer_close(&opened->writers[kind], status, false);
}

void cli_video_copies_add(cli_video_copies *opened, const cli_image *picture, double time,
                          const cli_marks *marks) {
    for (size_t kind = 0; kind < CLI_COPY_KINDS; kind++)
        if (opened->writers[kind].path)
            opened->status =
                cli_worst(opened->status, add_frame(opened, kind, picture, time, marks));
}

cli_exit cli_video_copies_close(cli_video_copies *opened, cli_exit search, cli_exit reading) {
    cli_exit status = cli_worst(cli_worst(search, reading), opened->status);
    for (size_t kind = 0; kind < CLI_COPY_KINDS; kind++) {
        if (!opened->writers[kind].path)
            continue;
        status = cli_worst(
            status, cli_video_writer_close(&opened->writers[kind], search, reading == CLI_OK));
        status = cli_worst(status, cli_file_set_add(&opened->copies->galleries[kind].written,
                                                    opened->paths[kind]));
    }
    return status;
}
