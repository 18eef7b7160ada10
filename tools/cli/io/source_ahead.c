#include "io/source.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16, MILLISECONDS_TO_STOP = 100 };

bool cli_source_has_news(const cli_source *source, int patience) {
    struct pollfd watched = {.fd = fileno(source->stream), .events = POLLIN};
    return source->seekable || poll(&watched, 1, patience) != 0;
}

static ssize_t read_stream(const cli_source *source, uint8_t *bytes, size_t room) {
    while (source->stop && !*source->stop && !cli_source_has_news(source, MILLISECONDS_TO_STOP))
        ;
    if (!source->stop || !*source->stop)
        return read(fileno(source->stream), bytes, room);
    errno = ECANCELED;
    return -1;
}

static bool read_ahead(cli_source *source) {
    if (source->ahead_room - source->ahead_size < CHUNK_BYTES) {
        const size_t room = 2 * source->ahead_size + CHUNK_BYTES;
        uint8_t *grown = realloc(source->ahead, room);
        if (!grown) {
            source->failure = ENOMEM;
            return false;
        }
        source->ahead = grown;
        source->ahead_room = room;
    }
    const ssize_t count = read_stream(source, source->ahead + source->ahead_size, CHUNK_BYTES);
    if (count < 0)
        source->failure = errno;
    else
        source->ahead_size += (size_t)count;
    return count > 0;
}

bool cli_source_peek_within(cli_source *source, size_t count, int patience) {
    while (source->ahead_size < count)
        if ((patience != CLI_FOR_EVER && !cli_source_has_news(source, patience)) ||
            !read_ahead(source))
            return false;
    return true;
}

bool cli_source_peek(cli_source *source, size_t count) {
    return cli_source_peek_within(source, count, CLI_FOR_EVER);
}

void cli_source_skip(cli_source *source, size_t count) {
    source->ahead_size -= count;
    if (source->ahead_size)
        memmove(source->ahead, source->ahead + count, source->ahead_size);
}

ssize_t cli_source_read_some(cli_source *source, uint8_t *bytes, size_t room) {
    if (source->ahead_size == 0)
        return read_stream(source, bytes, room);
    const size_t count = room < source->ahead_size ? room : source->ahead_size;
    memcpy(bytes, source->ahead, count);
    cli_source_skip(source, count);
    return (ssize_t)count;
}
