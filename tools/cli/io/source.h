/* An open input whose first bytes are known. They tell a picture from a video, even in a pipe. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "support/report.h"

#include <stdatomic.h>
#include <stdio.h>
#include <sys/types.h>

enum { CLI_HEAD_BYTES = 18, CLI_FOR_EVER = -1 };

typedef struct cli_source {
    const char *path;
    FILE *stream;  /* Nothing is in its buffer, so its descriptor may be read instead. */
    bool seekable; /* If so the stream begins at its start. Otherwise the head is in `ahead` too. */
    int64_t size;  /* If it is seekable. */
    uint8_t head[CLI_HEAD_BYTES];
    size_t head_size;

    /* Bytes that have left the stream, and are yet to be used. */
    uint8_t *ahead;
    size_t ahead_size, ahead_room;
    int failure;             /* The errno of a failed look ahead. */
    const atomic_bool *stop; /* Optional. Setting it ends another thread's wait, as a failure. */
} cli_source;

/* "-" is standard input. `path` must outlive the source. The message does not name it. */
vks_status cli_source_open(cli_source *source, const char *path, vks_error *error);

/* The same with no head, so that it waits for no bytes. */
vks_status cli_source_open_bare(cli_source *source, const char *path, vks_error *error);

/* Whether the path is standard input, a pipe or a device: what cannot be opened twice. */
bool cli_is_stream(const char *path);

/* All the bytes, for the caller to free. Reports a failure. */
cli_exit cli_source_read(const cli_source *source, size_t limit, char **bytes, size_t *size);

/* Accepts a zeroed source, and leaves one. */
void cli_source_close(cli_source *source);

/* ---- Reading as the bytes come (source_ahead.c, which the video module has too) ---- */

/* Reads until `ahead` has `count` bytes. False if the source ends or fails before that. */
bool cli_source_peek(cli_source *source, size_t count);

/* The same, but it gives up if nothing comes for so many milliseconds. */
bool cli_source_peek_within(cli_source *source, size_t count, int patience);

/* Whether the stream has more bytes, or ends, within so many milliseconds. */
bool cli_source_has_news(const cli_source *source, int patience);

/* Drops bytes from the start of `ahead`. */
void cli_source_skip(cli_source *source, size_t count);

/* As read(). */
ssize_t cli_source_read_some(cli_source *source, uint8_t *bytes, size_t room);

#endif
