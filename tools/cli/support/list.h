/* Arrays that grow. */
#ifndef CLI_LIST_H
#define CLI_LIST_H

#include "support/report.h"

#include <stdlib.h>

/* Makes room for one more item in an array of `count` that only this function has allocated. If
 * memory runs out, it reports that and returns NULL, and the array stays as it was. */
static inline void *cli_make_room(void *items, size_t count, size_t item_size) {
    const bool is_full = (count & (count - 1)) == 0;
    void *grown = is_full ? realloc(items, (count ? 2 * count : 1) * item_size) : items;
    if (!grown)
        (void)cli_out_of_memory();
    return grown;
}

/* Appends a value, or returns CLI_BAD_INPUT from the caller. */
#define CLI_APPEND(items, count, ...)                                                              \
    do {                                                                                           \
        void *grown_ = cli_make_room(items, count, sizeof *(items));                               \
        if (!grown_)                                                                               \
            return CLI_BAD_INPUT;                                                                  \
        (items) = grown_;                                                                          \
        (items)[(count)++] = __VA_ARGS__;                                                          \
    } while (0)

/* qsort, for which an empty array may be NULL. */
static inline void cli_sort(void *items, size_t count, size_t item_size,
                            int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, item_size, compare);
}

#define CLI_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int cli_compare_doubles(const void *a, const void *b) {
    return CLI_COMPARE(*(const double *)a, *(const double *)b);
}

#endif
