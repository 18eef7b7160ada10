#include "io/video/writer.h"

#include "io/paths.h"

/* By FFmpeg's name. */
static const char *find_container(const char *path) {
    static const char *const containers[][2] = {
        {".mp4", "mp4"}, {".mkv", "matroska"}, {".mov", "mov"}, {".webm", "webm"}, {".avi", "avi"}};
    for (size_t i = 0; i < CLI_COUNT(containers); i++)
        if (cli_has_extension(path, containers[i][0]))
            return containers[i][1];
    return NULL;
}

bool cli_video_can_save(const char *path) {
    return find_container(path) != NULL;
}

static cli_exit open_output(cli_video_writer *writer) {
    vks_error error;
    if (!cli_video_can_save(writer->path)) {
        cli_report("%s: a video's name must end in " CLI_VIDEO_EXTENSIONS, writer->path);
        return CLI_BAD_INPUT;
    }
    if (cli_load_video_module(&writer->module, &error) != VKS_OK)
        return cli_fail(writer->path, &error);
    return cli_output_open(&writer->output, writer->path);
}

cli_exit cli_video_writer_open(cli_video_writer *writer, const char *path, const cli_video *like,
                               bool with_sound) {
    *writer = (cli_video_writer){.path = path, .info = like->info};
    if (!with_sound)
        writer->info.sound = NULL;
    const cli_exit status = open_output(writer);
    if (status != CLI_OK)
        *writer = (cli_video_writer){0};
    return status;
}

static vks_status add(cli_video_writer *writer, const cli_image *image, double time,
                      vks_error *error) {
    if (!writer->encoder)
        CLI_CHECK(writer->module->open_encoder(
            writer->output.stream, find_container(writer->path), &writer->info,
            (vks_size){image->width, image->height}, &writer->encoder, error));
    return writer->module->encode(writer->encoder, image, time, error);
}

cli_exit cli_video_writer_add(cli_video_writer *writer, const cli_image *image, double time) {
    vks_error error;
    return add(writer, image, time, &error) == VKS_OK ? CLI_OK : cli_fail(writer->path, &error);
}

cli_exit cli_video_writer_close(cli_video_writer *writer, cli_exit status, bool whole) {
    vks_error error;
    if (writer->encoder) {
        if (status == CLI_OK && writer->module->finish(writer->encoder, &error) != VKS_OK)
            status = cli_fail(writer->path, &error);
        writer->module->free_encoder(writer->encoder);
        status = status == CLI_OK && !whole ? cli_output_close_partial(&writer->output)
                                            : cli_output_close(&writer->output, status);
    } else if (writer->output.stream) {
        (void)cli_output_close(&writer->output, CLI_BAD_INPUT);
    }
    if (writer->info.sound)
        writer->module->drop_sound(writer->info.sound);
    *writer = (cli_video_writer){0};
    return status;
}
