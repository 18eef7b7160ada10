/* Picture files one after the other, as cameras and `ffmpeg -f image2pipe` write them. A JPEG, PNG
 * or binary PNM file is handed on with its last byte. Any other kind lasts to the source's end. */
#ifndef CLI_IMAGE_STREAM_H
#define CLI_IMAGE_STREAM_H

#include "io/source.h"

/* Whether another picture comes after the one at the source's start, within `patience`
 * milliseconds of its end. Nothing is taken. */
bool cli_pictures_follow(cli_source *source, int patience);

enum { CLI_MAX_ATTACHED = 8 };

/* Begins zeroed, for a source that begins with a picture. */
typedef struct cli_picture_stream {
    int64_t count;
    /* Where the previews and gain maps are that a phone has put behind the last picture. */
    size_t attached[CLI_MAX_ATTACHED];
} cli_picture_stream;

/* The next file, for the caller to free, or NULL at the end. `ending` gets what went wrong. */
uint8_t *cli_next_picture(cli_picture_stream *stream, cli_source *source, size_t *size,
                          vks_error *ending);

#endif
