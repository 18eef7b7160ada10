#include "io/video/ffmpeg/planes.h"
#include "io/video/ffmpeg/sound.h"

#include <libavutil/avstring.h>
#include <string.h>

static _Thread_local char complaint[160];
static void (*notice_file)(const char *path);

static void watch_files(void (*notice)(const char *path)) {
    notice_file = notice;
}

/* A list of files does not hand a callback on to its parts, so the log alone names them all. */
static void notice_url(const char *url) {
    (void)av_strstart(url, "file:", &url);
    if (notice_file)
        notice_file(url);
}

__attribute__((format(printf, 3, 0))) static void on_log(void *object, int level,
                                                         const char *format, va_list arguments) {
    if (av_strstart(format, "Opening '%s' for ", NULL)) {
        notice_url(va_arg(arguments, const char *));
        return;
    }
    /* A playlist's missing part only gets a warning. */
    const bool serious = level <= AV_LOG_ERROR || strstr(format, "Failed to open segment");
    if (!serious || complaint[0] || !object || *(const AVClass **)object == avcodec_get_class())
        return;
    (void)vsnprintf(complaint, sizeof complaint, format, arguments);
    complaint[strcspn(complaint, "\n")] = '\0';
}

const char *cli_complaint(void) {
    return complaint;
}

void cli_forget_complaint(void) {
    complaint[0] = '\0';
}

vks_status cli_check_ffmpeg(int code, const char *action, vks_error *error) {
    if (code >= 0)
        return VKS_OK;
    return CLI_ERROR(error, VKS_BAD_FILE, "cannot %s: %s", action,
                     complaint[0] ? complaint : av_err2str(code));
}

void cli_free_io(AVIOContext **io) {
    if (*io)
        av_free((*io)->buffer);
    avio_context_free(io);
}

const cli_video_module *vksight_video_start(void) {
    static const cli_video_module module = {.version = CLI_VIDEO_MODULE_VERSION,
                                            .watch_files = watch_files,
                                            .open_decoder = cli_open_decoder,
                                            .decode = cli_decode,
                                            .decode_file = cli_decode_file,
                                            .convert = cli_convert,
                                            .free_planes = cli_free_planes,
                                            .drop_sound = cli_drop_sound,
                                            .free_decoder = cli_free_decoder,
                                            .open_encoder = cli_open_encoder,
                                            .encode = cli_encode,
                                            .finish = cli_finish_encoding,
                                            .free_encoder = cli_free_encoder};
    av_log_set_callback(on_log);
    return &module;
}
