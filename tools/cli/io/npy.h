/* NumPy's array files. */
#ifndef CLI_NPY_H
#define CLI_NPY_H

#include <stdint.h>
#include <stdio.h>

/* `type` is NumPy's code, such as "f4", and `rank` is 1 to 3. The elements follow in C's order. */
void cli_write_npy_header(FILE *stream, const char *type, const uint64_t *shape, size_t rank);

#endif
