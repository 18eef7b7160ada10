#include "io/image/stream.h"

#include "io/image/decoders.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Padding, a boundary line or a maker's note. More after a first picture is its own trailer, such
 * as the clip of a motion photo. */
enum { MAX_GAP = 4096 };
enum { SIGNATURE_BYTES = 4 };

/* Places count from the start of the source's `ahead`. */
typedef struct picture {
    size_t start, end;
    size_t attached[CLI_MAX_ATTACHED]; /* Each place plus 1, or 0. */
} picture;

static bool has(cli_source *source, size_t count) {
    return count <= INT_MAX && cli_source_peek(source, count);
}

static uint32_t number_at(const uint8_t *at, int size, bool big_endian) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | at[big_endian ? i : size - 1 - i];
    return value;
}

/* The index of CIPA DC-007, a TIFF directory at `tiff`. Its first entry is the picture itself. */
static void note_attached(const uint8_t *bytes, size_t tiff, size_t size, picture *file) {
    enum { FIELD = 12, ENTRY = 16, ENTRIES_TAG = 0xB002 };
    const uint8_t *base = bytes + tiff;
    const bool big = base[0] == 'M';
    for (uint64_t at = number_at(base + 4, 4, big) + 2ULL; at + FIELD <= size; at += FIELD) {
        if (number_at(base + at, 2, big) != ENTRIES_TAG)
            continue;
        const uint64_t count = number_at(base + at + 4, 4, big) / ENTRY,
                       first = number_at(base + at + 8, 4, big);
        for (uint64_t i = 1; i < count && i <= CLI_MAX_ATTACHED && first + (i + 1) * ENTRY <= size;
             i++)
            file->attached[i - 1] = 1 + tiff + number_at(base + first + i * ENTRY + 8, 4, big);
        return;
    }
}

/* These three give the file's end, or SIZE_MAX if it runs to the source's. */

static size_t measure_jpeg(cli_source *source, picture *file) {
    enum { RESTART_0 = 0xD0, START = 0xD8, END = 0xD9, APP2 = 0xE2, INDEX_START = 8 };
    for (size_t at = file->start + 2; has(source, at + 2);) {
        const uint8_t *mark = memchr(source->ahead + at, 0xFF, source->ahead_size - at - 1);
        at = mark ? (size_t)(mark - source->ahead) : source->ahead_size - 1;
        if (!mark)
            continue;
        const uint8_t code = mark[1];
        if (code == START || code == END)
            return code == END ? at + 2 : at;
        if (code == 0xFF || code < 0xC0 || (code >= RESTART_0 && code < START)) {
            at++;
            continue;
        }
        const size_t length =
            has(source, at + 4) ? 2 + number_at(source->ahead + at + 2, 2, true) : 2;
        if (code == APP2 && length >= INDEX_START + 8 && has(source, at + length) &&
            memcmp(source->ahead + at + 4, "MPF", 4) == 0)
            note_attached(source->ahead, at + INDEX_START, length - INDEX_START, file);
        at += length;
    }
    return SIZE_MAX;
}

static size_t measure_png(cli_source *source, size_t start) {
    enum { SIGNATURE = 8, FRAMING = 12 };
    for (uint64_t at = start + SIGNATURE; at < INT_MAX && has(source, (size_t)at + FRAMING);) {
        const uint8_t *chunk = source->ahead + at;
        if (memcmp(chunk + 4, "IEND", 4) == 0)
            return (size_t)at + FRAMING;
        at += FRAMING + (uint64_t)number_at(chunk, 4, true);
    }
    return SIZE_MAX;
}

static size_t measure_pnm(cli_source *source, size_t start) {
    size_t length = 0;
    while (!(length = cli_measure_pnm(source->ahead + start, source->ahead_size - start)))
        if (source->ahead_size - start > MAX_GAP || !has(source, source->ahead_size + 1))
            return SIZE_MAX;
    return length < INT_MAX && has(source, start + length) ? start + length : SIZE_MAX;
}

static bool is_jpeg(const uint8_t *at) {
    return at[0] == 0xFF && at[1] == 0xD8 && at[2] == 0xFF && at[3] >= 0xC0;
}

static bool is_png(const uint8_t *at) {
    return memcmp(at, "\x89PNG", SIGNATURE_BYTES) == 0;
}

static bool is_pnm(const uint8_t *at) {
    return at[0] == 'P' && at[1] >= '4' && at[1] <= '6' && isspace(at[2]) &&
           (isdigit(at[3]) || isspace(at[3]) || at[3] == '#');
}

static picture measure(cli_source *source, size_t start) {
    picture file = {.start = start, .end = SIZE_MAX};
    const uint8_t *at = has(source, start + SIGNATURE_BYTES) ? source->ahead + start : NULL;
    if (at && is_jpeg(at))
        file.end = measure_jpeg(source, &file);
    else if (at && is_png(at))
        file.end = measure_png(source, start);
    else if (at && is_pnm(at))
        file.end = measure_pnm(source, start);
    if (file.end == SIZE_MAX) {
        /* One byte too many lets the decoder name the limit. */
        (void)cli_source_peek(source, (size_t)INT_MAX + 1);
        file.end = source->ahead_size;
    }
    return file;
}

static bool is_attached(const size_t *attached, size_t place) {
    for (size_t i = 0; i < CLI_MAX_ATTACHED; i++)
        if (attached[i] == place + 1)
            return true;
    return false;
}

/* Moves `at` to the next picture of its own. If there is none within a gap, it is where the search
 * ended. */
static bool find_next(cli_source *source, const size_t *attached, int patience, size_t *at) {
    for (size_t gap = 0; gap <= MAX_GAP; gap++, ++*at) {
        if (!cli_source_peek_within(source, *at + SIGNATURE_BYTES, patience))
            return false;
        const uint8_t *bytes = source->ahead + *at;
        if (!is_jpeg(bytes) && !is_png(bytes) && !is_pnm(bytes))
            continue;
        if (!is_attached(attached, *at))
            return true;
        *at = measure(source, *at).end - 1;
        gap = 0;
    }
    return false;
}

bool cli_pictures_follow(cli_source *source, int patience) {
    picture first = measure(source, 0);
    return find_next(source, first.attached, patience, &first.end);
}

static bool is_padding(const uint8_t *bytes, size_t count) {
    while (count && (!*bytes || *bytes == 0xFF || isspace(*bytes)))
        count--, bytes++;
    return count == 0;
}

/* A trailer is read to its end all the same, or its writer would fail. */
static bool skip_to_next(cli_picture_stream *stream, cli_source *source, vks_error *ending) {
    for (bool in_trailer = false;;) {
        size_t at = 0;
        const bool found = find_next(source, stream->attached, CLI_FOR_EVER, &at);
        const bool ended = !found && !cli_source_peek(source, at + SIGNATURE_BYTES);
        if (!found && !ended && stream->count > 1 && !is_padding(source->ahead, at) &&
            ending->status == VKS_OK)
            cli_set_error(ending, VKS_BAD_FILE, "the stream is damaged after frame %lld",
                          (long long)stream->count - 1);
        in_trailer |= !found && stream->count == 1 && !is_padding(source->ahead, at);
        cli_source_skip(source, found && in_trailer ? at + 1 : at);
        memset(stream->attached, 0, sizeof stream->attached);
        if (ended || (found && !in_trailer))
            return found;
    }
}

uint8_t *cli_next_picture(cli_picture_stream *stream, cli_source *source, size_t *size,
                          vks_error *ending) {
    const bool found = stream->count == 0 || skip_to_next(stream, source, ending);
    const picture file = found ? measure(source, 0) : (picture){0};
    uint8_t *bytes = file.end && !source->failure ? malloc(file.end) : NULL;
    if (!bytes) {
        if (source->failure || file.end)
            cli_set_error(ending, VKS_BAD_FILE, "cannot read the file: %s",
                          source->failure ? strerror(source->failure) : "out of memory");
        return NULL;
    }
    *size = file.end;
    memcpy(bytes, source->ahead, file.end);
    cli_source_skip(source, file.end);
    for (size_t i = 0; i < CLI_MAX_ATTACHED; i++)
        stream->attached[i] = file.attached[i] > file.end ? file.attached[i] - file.end : 0;
    stream->count++;
    return bytes;
}
