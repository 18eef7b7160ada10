/* Reading a whole file within a limit, and writing one so that a failure loses nothing: the way in
 * which models are loaded and saved, for a program's other files. Every message begins with the
 * path. Needs no Vulkan.
 *
 * Threads: use an output from one thread at a time. */
#ifndef VKSIGHT_FILE_H
#define VKSIGHT_FILE_H

#include <vksight/base.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reads the file, pipe or device at `path` to its end. `bytes` gets memory for the caller to
 * free(), and `size` its length, which a zero follows. `limit` is the most bytes to accept, and is
 * below SIZE_MAX.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED beyond the limit, VKS_BAD_FILE, or
 * VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_read_file(const char *path, size_t limit, char **bytes, size_t *size,
                                 vks_error *error);

/* Reads the rest of an open `stream`, which messages call `name`. `limit`, `bytes` and `size` are
 * those of vks_read_file.
 * Fails: VKS_INVALID_ARGUMENT, VKS_UNSUPPORTED, VKS_BAD_FILE, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_read_stream(FILE *stream, const char *name, size_t limit, char **bytes,
                                   size_t *size, vks_error *error);

typedef struct vks_output {
    FILE *stream; /* Binary. Write errors may be left for the commit to report. */
    const char *path;
    char *target, *temporary; /* NULL if the stream goes straight to `path`. */
} vks_output;

/* Opens a temporary file beside `path`, which must outlive the output. A symbolic link is followed,
 * and a file keeps its permissions. Of concurrent writers, the last to commit wins, whole. Devices,
 * pipes and the standard streams cannot be replaced, so they are written directly.
 * Fails: VKS_INVALID_ARGUMENT, VKS_BAD_FILE, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_output_open(vks_output *output, const char *path, vks_error *error);

/* Closes the stream and puts the file in place. After a failure, the old file is as it was.
 * Fails: VKS_INVALID_ARGUMENT if it is not open, VKS_BAD_FILE, or VKS_OUT_OF_MEMORY. */
VKS_API vks_status vks_output_commit(vks_output *output, vks_error *error);

/* Closes the stream and removes the temporary file. Does nothing to an output that is zeroed,
 * failed to open or was committed. */
VKS_API void vks_output_abandon(vks_output *output);

#ifdef __cplusplus
}
#endif
#endif
