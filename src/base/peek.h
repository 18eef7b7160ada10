#ifndef VKS_BASE_PEEK_H
#define VKS_BASE_PEEK_H

#include <stddef.h>

/* Reads the beginning of a regular file, and returns how many bytes it got. Anything else gives 0,
 * since opening a pipe again could wait for ever. */
size_t vks_peek_file(const char *path, void *bytes, size_t size);

#endif
