#include "io/npy.h"

#include <stdbool.h>
#include <string.h>

/* Version 1.0 of NumPy's format: a Python dictionary, padded so that the data is aligned. */
void cli_write_npy_header(FILE *stream, const char *type, const uint64_t *shape, size_t rank) {
    enum { PREFIX_BYTES = 10, TEXT_BYTES = 128 - PREFIX_BYTES };
    const bool little_endian = *(const uint8_t *)&(uint16_t){1};
    char sides[60] = "", text[TEXT_BYTES];
    for (size_t i = 0; i < rank; i++) {
        const size_t used = strlen(sides);
        (void)snprintf(sides + used, sizeof sides - used, "%s%llu%s", i ? ", " : "",
                       (unsigned long long)shape[i], rank == 1 ? "," : "");
    }
    (void)snprintf(text, sizeof text,
                   "{'descr': '%c%.2s', 'fortran_order': False, 'shape': (%s), }",
                   little_endian ? '<' : '>', type, sides);
    (void)fprintf(stream, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, TEXT_BYTES, 0, TEXT_BYTES - 1, text);
}
