/* An open input whose first bytes are known. They tell a picture from a video, even in a pipe. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "support/report.h"

#include <stdio.h>

enum { CLI_HEAD_BYTES = 18 };

typedef struct cli_source {
    const char *path;
    FILE *stream;  /* Nothing is in its buffer, so its descriptor may be read instead. */
    bool seekable; /* If so the stream is at its start, and otherwise after the head. */
    int64_t size;  /* If it is seekable. */
    uint8_t head[CLI_HEAD_BYTES];
    size_t head_size;
} cli_source;

/* "-" is standard input. `path` must outlive the source. The message does not name it. */
vks_status cli_source_open(cli_source *source, const char *path, vks_error *error);

/* All the bytes, for the caller to free. Reports a failure. */
cli_exit cli_source_read(const cli_source *source, size_t limit, char **bytes, size_t *size);

/* Accepts a zeroed source, and leaves one. */
void cli_source_close(cli_source *source);

#endif
