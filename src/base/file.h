/* Reading a whole file within a limit, and writing one so that a failure loses nothing.
 *
 * Every message begins with the path. Tools compile in file.c and error.c. */
#ifndef VKS_BASE_FILE_H
#define VKS_BASE_FILE_H

#include <vksight/base.h>

#include <stdio.h>

/* Reads a file, pipe or device to its end. The caller frees `*bytes`, which has a zero after its
 * `*size` bytes. More than `limit` bytes, which must be below SIZE_MAX, is VKS_UNSUPPORTED. */
vks_status vks_read_file(const char *path, size_t limit, char **bytes, size_t *size,
                         vks_error *error);

/* The same for the rest of an open stream, which messages call `name`. */
vks_status vks_read_stream(FILE *stream, const char *name, size_t limit, char **bytes, size_t *size,
                           vks_error *error);

typedef struct vks_output {
    FILE *stream; /* Binary. Write errors may be left for the commit to report. */
    const char *path;
    char *target, *temporary; /* NULL if the stream goes straight to `path`. */
} vks_output;

/* Opens a temporary file beside `path`, which must outlive the output. A symbolic link is followed,
 * and a file keeps its permissions. Of concurrent writers, the last to commit wins, whole. Devices,
 * pipes and the standard streams cannot be replaced, so they are written directly. */
vks_status vks_output_open(vks_output *output, const char *path, vks_error *error);

/* Closes the stream and puts the file in place. After a failure, the old file is as it was. */
vks_status vks_output_commit(vks_output *output, vks_error *error);

/* Closes the stream and removes the temporary file. Does nothing to an output that is zeroed,
 * failed to open or was committed. */
void vks_output_abandon(vks_output *output);

#endif
