#include "io/source.h"

#include "io/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vksight/file.h>

vks_status cli_source_open_bare(cli_source *source, const char *path, vks_error *error) {
    *source = (cli_source){.path = path,
                           .stream = cli_is_standard_stream(path) ? stdin : fopen(path, "rb")};
    if (!source->stream)
        return CLI_ERROR(error, VKS_BAD_FILE, "cannot open the file: %s", strerror(errno));
    const int descriptor = fileno(source->stream);
    struct stat info;
    source->seekable = fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) &&
                       lseek(descriptor, 0, SEEK_CUR) == 0;
    source->size = source->seekable ? info.st_size : 0;
    return VKS_OK;
}

static void read_head(cli_source *source) {
    if (source->seekable) {
        const ssize_t count = pread(fileno(source->stream), source->head, CLI_HEAD_BYTES, 0);
        source->failure = count < 0 ? errno : 0;
        source->head_size = count < 0 ? 0 : (size_t)count;
        return;
    }
    source->head_size =
        cli_source_peek(source, CLI_HEAD_BYTES) ? CLI_HEAD_BYTES : source->ahead_size;
    if (source->head_size)
        memcpy(source->head, source->ahead, source->head_size);
}

vks_status cli_source_open(cli_source *source, const char *path, vks_error *error) {
    CLI_CHECK(cli_source_open_bare(source, path, error));
    read_head(source);
    if (!source->failure)
        return VKS_OK;
    cli_set_error(error, VKS_BAD_FILE, "cannot read the file: %s", strerror(source->failure));
    cli_source_close(source);
    return VKS_BAD_FILE;
}

bool cli_is_stream(const char *path) {
    struct stat info;
    return cli_is_standard_stream(path) ||
           (stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode));
}

cli_exit cli_source_read(const cli_source *source, size_t limit, char **bytes, size_t *size) {
    vks_error error;
    if (vks_read_stream(source->stream, cli_input_name(source->path), limit, bytes, size, &error) !=
        VKS_OK)
        return cli_fail(NULL, &error);
    if (source->ahead_size == 0)
        return CLI_OK;
    char *rest = *bytes;
    *bytes = malloc(source->ahead_size + *size + 1);
    if (*bytes) {
        memcpy(*bytes, source->ahead, source->ahead_size);
        memcpy(*bytes + source->ahead_size, rest, *size + 1);
        *size += source->ahead_size;
    }
    free(rest);
    return *bytes ? CLI_OK : cli_out_of_memory();
}

void cli_source_close(cli_source *source) {
    if (source->stream && source->stream != stdin)
        (void)fclose(source->stream);
    free(source->ahead);
    *source = (cli_source){0};
}
