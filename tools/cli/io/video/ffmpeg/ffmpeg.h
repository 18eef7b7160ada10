/* What the files of the module share. */
#ifndef CLI_VIDEO_FFMPEG_FFMPEG_H
#define CLI_VIDEO_FFMPEG_FFMPEG_H

#include "io/video/module.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <pthread.h>

enum { CLI_IO_BUFFER_BYTES = 1 << 16 };

VKS_API const cli_video_module *vksight_video_start(void);

/* FFmpeg's log is kept from the user. It often has the only word of a fault, so each thread keeps
 * the first error that did not come from a codec. It is empty if there was none. */
const char *cli_complaint(void);
void cli_forget_complaint(void);

/* Fails with "cannot ACTION: cause" if `code` is one of FFmpeg's errors. */
vks_status cli_check_ffmpeg(int code, const char *action, vks_error *error);

/* Fails likewise if FFmpeg could not allocate `object`. */
#define CLI_REQUIRE_MEMORY(error, object)                                                          \
    do {                                                                                           \
        if (!(object))                                                                             \
            return CLI_ERROR(error, VKS_OUT_OF_MEMORY, "out of memory");                           \
    } while (0)

/* Frees the buffer too. Accepts NULL. */
void cli_free_io(AVIOContext **io);

vks_status cli_open_decoder(const cli_decoder_desc *desc, cli_decoder **decoder,
                            cli_video_info *info, vks_error *error);
bool cli_decode(cli_decoder *decoder, cli_video_frame *frame, vks_error *error);
vks_status cli_decode_file(cli_decoder *decoder, cli_video_frame *frame, vks_error *error);
void cli_free_decoder(cli_decoder *decoder);

vks_status cli_open_encoder(FILE *stream, const char *container, const cli_video_info *info,
                            vks_size size, cli_encoder **encoder, vks_error *error);
vks_status cli_encode(cli_encoder *encoder, const cli_image *image, double time, vks_error *error);
vks_status cli_finish_encoding(cli_encoder *encoder, vks_error *error);
void cli_free_encoder(cli_encoder *encoder);

#endif
