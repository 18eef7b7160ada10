#include "io/video/reader.h"

#include "io/image/decoders.h"
#include "io/paths.h"

static vks_status start(cli_video *video, vks_error *error) {
    if (video->source.head_size == 0)
        return CLI_ERROR(error, VKS_BAD_FILE, "the file is empty");
    CLI_CHECK(cli_load_video_module(&video->module, error));
    return video->module->open_decoder(&video->source, &video->decoder, &video->info, error);
}

vks_status cli_video_open_source(cli_video *video, cli_source *source, vks_error *error) {
    *video = (cli_video){.name = cli_input_name(source->path), .source = *source};
    *source = (cli_source){0};
    const vks_status status = start(video, error);
    if (status != VKS_OK)
        (void)cli_video_close(video);
    return status;
}

cli_exit cli_video_open(cli_video *video, const char *path) {
    *video = (cli_video){0};
    cli_source source;
    vks_error error;
    if (cli_source_open(&source, path, &error) != VKS_OK ||
        cli_video_open_source(video, &source, &error) != VKS_OK)
        return cli_fail(cli_input_name(path), &error);
    return CLI_OK;
}

bool cli_video_next(cli_video *video) {
    const vks_frame *layout = &video->frame.layout;
    return video->module->decode(video->decoder, &video->frame, &video->ending) &&
           cli_check_image_size(layout->width, layout->height, &video->ending) == VKS_OK;
}

cli_exit cli_video_convert(const cli_video *video, void *pixels) {
    vks_error error;
    if (video->module->convert(video->decoder, pixels, &error) != VKS_OK)
        return cli_fail(video->name, &error);
    return CLI_OK;
}

static vks_status make_picture(const cli_video *video, cli_image *image, vks_error *error) {
    static const int exif_orientations[2][4] = {{1, 6, 3, 8}, {2, 5, 4, 7}};
    const vks_frame *layout = &video->frame.layout;
    cli_image_free(image);
    CLI_CHECK(cli_image_create(image, layout->width, layout->height, 3, error));
    CLI_CHECK(video->module->convert(video->decoder, image->pixels, error));
    const uint8_t *end = image->pixels + cli_image_bytes(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 3) {
        const uint8_t blue = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = blue;
    }
    return cli_turn_upright(image, exif_orientations[layout->mirror][layout->rotation / 90], error);
}

cli_exit cli_video_picture(const cli_video *video, cli_image *image) {
    vks_error error;
    return make_picture(video, image, &error) == VKS_OK ? CLI_OK : cli_fail(video->name, &error);
}

cli_exit cli_video_close(cli_video *video) {
    const cli_exit status =
        video->ending.status == VKS_OK ? CLI_OK : cli_fail(video->name, &video->ending);
    if (video->module)
        video->module->free_decoder(video->decoder);
    cli_source_close(&video->source);
    *video = (cli_video){0};
    return status;
}

bool cli_video_is_likely(const char *path) {
    static const char *const extensions[] = {".3gp",  ".avi", ".flv",  ".h264",  ".h265", ".hevc",
                                             ".m2ts", ".m4v", ".mjpg", ".mjpeg", ".mkv",  ".mov",
                                             ".mp4",  ".mpg", ".mpeg", ".mts",   ".mxf",  ".ogv",
                                             ".ts",   ".wmv", ".webm", ".y4m"};
    for (size_t i = 0; i < CLI_COUNT(extensions); i++)
        if (cli_has_extension(path, extensions[i]))
            return true;
    return false;
}
