/* The packets of a source's video stream, and whether they were all there. */
#ifndef CLI_VIDEO_FFMPEG_CONTAINER_H
#define CLI_VIDEO_FFMPEG_CONTAINER_H

#include "io/video/ffmpeg/sound.h"

/* It begins zeroed, and must not move while it is open. */
typedef struct cli_container {
    AVFormatContext *format;
    AVStream *stream;
    cli_sound *sound; /* NULL unless it is kept. */
    bool cut_off;
    char fault[160]; /* The first sign of other damage, or empty. */

    cli_source *source;
    AVIOContext *io;
    int64_t size; /* Of the file, or of as much of the pipe as was read. */
    int64_t packets_end;
    uintptr_t stack_base; /* Where FFmpeg was last called from. */
    bool too_deep;
    bool live, studying; /* The second while FFmpeg reads ahead in a pipe. */
} cli_container;

vks_status cli_container_open(cli_container *container, const cli_decoder_desc *desc,
                              vks_error *error);

/* False at the end, when `cut_off` is final. */
bool cli_container_read(cli_container *container, AVPacket *packet);

/* Whether it begins as a HEIC or AVIF picture. The second names that as what cannot be read. */
bool cli_container_is_heif(const cli_container *container);
vks_status cli_refuse_heif(vks_error *error);

/* Keeps the first. */
void cli_container_note_fault(cli_container *container, const char *fault);

void cli_container_close(cli_container *container);

#endif
