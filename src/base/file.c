#ifndef _WIN32
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#endif

#include <vksight/file.h>

#include "base/error.h"
#include "base/peek.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <process.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

enum { FIRST_READ = 1 << 16, PATH_BYTES = 4096, MAX_LINKS = 40, MAX_NAME_TRIES = 1000 };

static vks_status fail_with_errno(const char *path, const char *action, vks_error *error) {
    const int cause = errno ? errno : EIO;
    if (cause == ENOMEM)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "%s: out of host memory", path);
    return VKS_FAIL(error, VKS_BAD_FILE, "%s: cannot %s the file: %s", path, action,
                    strerror(cause));
}

static vks_status fail_too_large(const char *name, size_t limit, vks_error *error) {
    return VKS_FAIL(error, VKS_UNSUPPORTED, "%s: the file is larger than the limit of %zu bytes",
                    name, limit);
}

static bool is_regular(const struct stat *info) {
    return (info->st_mode & S_IFMT) == S_IFREG;
}

/* The size is only a first guess: pipes have none, and files can grow. */
static vks_status read_growing(FILE *stream, const char *name, size_t limit, size_t capacity,
                               char **bytes, size_t *size, vks_error *error) {
    for (;;) {
        char *grown = realloc(*bytes, capacity);
        if (!grown)
            return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "%s: out of host memory", name);
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, stream);
        if (ferror(stream))
            return fail_with_errno(name, "read", error);
        if (*size < capacity) {
            grown[*size] = '\0';
            return VKS_OK;
        }
        if (*size > limit)
            return fail_too_large(name, limit, error);
        capacity = capacity > limit / 2 ? limit + 1 : capacity * 2;
    }
}

static vks_status begin_reading(const char *path, size_t limit, char **bytes, size_t *size,
                                vks_error *error) {
    VKS_REQUIRE(error, bytes);
    VKS_REQUIRE(error, size);
    *bytes = NULL;
    *size = 0;
    VKS_REQUIRE(error, path);
    return limit < SIZE_MAX ? VKS_OK : VKS_INVALID(error, "limit is SIZE_MAX; it must be less");
}

vks_status vks_read_stream(FILE *stream, const char *name, size_t limit, char **bytes, size_t *size,
                           vks_error *error) {
    VKS_TRY(begin_reading(name, limit, bytes, size, error));
    VKS_REQUIRE(error, stream);
    size_t expected = limit < FIRST_READ ? limit : FIRST_READ;
    struct stat info;
    if (fstat(fileno(stream), &info) == 0 && is_regular(&info)) {
        if ((uint64_t)info.st_size > limit)
            return fail_too_large(name, limit, error);
        expected = (size_t)info.st_size;
    }
    const vks_status status = read_growing(stream, name, limit, expected + 1, bytes, size, error);
    if (status != VKS_OK) {
        free(*bytes);
        *bytes = NULL;
        *size = 0;
    }
    return status;
}

vks_status vks_read_file(const char *path, size_t limit, char **bytes, size_t *size,
                         vks_error *error) {
    VKS_TRY(begin_reading(path, limit, bytes, size, error));
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return fail_with_errno(path, "open", error);
    const vks_status status = vks_read_stream(stream, path, limit, bytes, size, error);
    (void)fclose(stream);
    return status;
}

size_t vks_peek_file(const char *path, void *bytes, size_t size) {
    struct stat info;
    FILE *stream = stat(path, &info) == 0 && is_regular(&info) ? fopen(path, "rb") : NULL;
    if (!stream)
        return 0;
    const size_t read = fread(bytes, 1, size, stream);
    (void)fclose(stream);
    return read;
}

/* From here on, a function that returns false or NULL has set errno. */

static size_t folder_length(const char *path) {
    size_t length = 0;
    for (size_t i = 0; path[i]; i++) {
#ifdef _WIN32
        if (path[i] == '\\' || path[i] == ':')
            length = i + 1;
#endif
        if (path[i] == '/')
            length = i + 1;
    }
    return length;
}

static bool copy_path(char *to, size_t at, const char *from, size_t length) {
    if (at + length >= PATH_BYTES) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(to + at, from, length);
    to[at + length] = '\0';
    return true;
}

static FILE *stream_for(int descriptor) {
    if (descriptor < 0)
        return NULL;
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        const int cause = errno;
        (void)close(descriptor);
        errno = cause;
    }
    return stream;
}

#ifdef _WIN32

static int standard_descriptor(const struct stat *info) {
    (void)info;
    return -1;
}

static bool follow_links(char *path) {
    (void)path;
    return true;
}

static int create_new(const char *path, const struct stat *old) {
    (void)old;
    return _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                 _S_IREAD | _S_IWRITE);
}

static bool sync_to_disk(FILE *stream) {
    return _commit(fileno(stream)) == 0;
}

static bool replace(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

#else

/* /dev/stdout may lead to a regular file, which the shell holds open and may be appending to. */
static int standard_descriptor(const struct stat *info) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat open;
        if (fstat(descriptor, &open) == 0 && open.st_dev == info->st_dev &&
            open.st_ino == info->st_ino)
            return descriptor;
    }
    return -1;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char *path) {
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_BYTES];
        const ssize_t length = readlink(path, link, sizeof link);
        if (length <= 0)
            return true;
        if (!copy_path(path, link[0] == '/' ? 0 : folder_length(path), link, (size_t)length))
            return false;
    }
    errno = ELOOP;
    return false;
}

static int create_new(const char *path, const struct stat *old) {
    const mode_t mode = old ? old->st_mode & 0777 : 0666;
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0 && old)
        (void)fchmod(descriptor, mode); /* Undoes the umask. Some file systems have no modes. */
    return descriptor;
}

static bool sync_to_disk(FILE *stream) {
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

static bool replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif

static bool open_temporary(vks_output *output, const struct stat *old) {
    if (old && access(output->path, 2 /* W_OK, which Windows does not name. */) != 0)
        return false;
    char *target = output->target = malloc((size_t)2 * PATH_BYTES);
    if (!target) {
        errno = ENOMEM;
        return false;
    }
    if (!copy_path(target, 0, output->path, strlen(output->path)) || !follow_links(target))
        return false;
    char *temporary = target + PATH_BYTES;
    const size_t folder = folder_length(target);
    memcpy(temporary, target, folder);
    for (int i = 0; i < MAX_NAME_TRIES; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".vksight-%ld-%d.tmp", (long)getpid(), i);
        if (!copy_path(temporary, folder, name, strlen(name)))
            return false;
        const int descriptor = create_new(temporary, old);
        if (descriptor >= 0) {
            output->temporary = temporary;
            output->stream = stream_for(descriptor);
            return output->stream != NULL;
        }
        if (errno != EEXIST)
            break;
    }
    return false;
}

static bool open_stream(vks_output *output) {
    struct stat old;
    if (stat(output->path, &old) != 0)
        return errno == ENOENT && output->path[0] && open_temporary(output, NULL);
    const int standard = standard_descriptor(&old);
    if (standard >= 0)
        output->stream = stream_for(dup(standard));
    else if (!is_regular(&old) || old.st_nlink == 0)
        output->stream = fopen(output->path, "wb");
    else
        return open_temporary(output, &old);
    return output->stream != NULL;
}

vks_status vks_output_open(vks_output *output, const char *path, vks_error *error) {
    VKS_REQUIRE(error, output);
    *output = (vks_output){.path = path};
    VKS_REQUIRE(error, path);
    if (open_stream(output))
        return VKS_OK;
    const vks_status status = fail_with_errno(path, "write", error);
    vks_output_abandon(output);
    return status;
}

static bool put_in_place(vks_output *output) {
    FILE *stream = output->stream;
    if (fflush(stream) != 0 || ferror(stream) || (output->temporary && !sync_to_disk(stream)))
        return false;
    output->stream = NULL;
    if (fclose(stream) != 0 || (output->temporary && !replace(output->temporary, output->target)))
        return false;
    output->temporary = NULL;
    return true;
}

vks_status vks_output_commit(vks_output *output, vks_error *error) {
    VKS_REQUIRE(error, output);
    VKS_REQUIRE(error, output->stream);
    const vks_status status =
        put_in_place(output) ? VKS_OK : fail_with_errno(output->path, "write", error);
    vks_output_abandon(output);
    return status;
}

void vks_output_abandon(vks_output *output) {
    if (!output)
        return;
    if (output->stream)
        (void)fclose(output->stream);
    if (output->temporary)
        (void)remove(output->temporary);
    free(output->target);
    *output = (vks_output){0};
}
