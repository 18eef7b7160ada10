#include "io/source.h"

#include "io/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vksight/file.h>

static bool read_head(cli_source *source) {
    const int descriptor = fileno(source->stream);
    struct stat info;
    source->seekable = fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) &&
                       lseek(descriptor, 0, SEEK_CUR) == 0;
    source->size = source->seekable ? info.st_size : 0;
    ssize_t count = 1;
    while (count > 0 && source->head_size < CLI_HEAD_BYTES) {
        count =
            read(descriptor, source->head + source->head_size, CLI_HEAD_BYTES - source->head_size);
        source->head_size += count > 0 ? (size_t)count : 0;
    }
    return count >= 0 && (!source->seekable || lseek(descriptor, 0, SEEK_SET) == 0);
}

vks_status cli_source_open(cli_source *source, const char *path, vks_error *error) {
    *source = (cli_source){.path = path,
                           .stream = cli_is_standard_stream(path) ? stdin : fopen(path, "rb")};
    if (source->stream && read_head(source))
        return VKS_OK;
    cli_set_error(error, VKS_BAD_FILE, "cannot %s the file: %s", source->stream ? "read" : "open",
                  strerror(errno));
    cli_source_close(source);
    return VKS_BAD_FILE;
}

cli_exit cli_source_read(const cli_source *source, size_t limit, char **bytes, size_t *size) {
    vks_error error;
    if (vks_read_stream(source->stream, cli_input_name(source->path), limit, bytes, size, &error) !=
        VKS_OK)
        return cli_fail(NULL, &error);
    if (source->seekable)
        return CLI_OK;
    char *rest = *bytes;
    *bytes = malloc(source->head_size + *size + 1);
    if (*bytes) {
        memcpy(*bytes, source->head, source->head_size);
        memcpy(*bytes + source->head_size, rest, *size + 1);
        *size += source->head_size;
    }
    free(rest);
    return *bytes ? CLI_OK : cli_out_of_memory();
}

void cli_source_close(cli_source *source) {
    if (source->stream && source->stream != stdin)
        (void)fclose(source->stream);
    *source = (cli_source){0};
}
