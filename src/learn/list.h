/* Arrays that grow, and sorting them. */
#ifndef VKS_LEARN_LIST_H
#define VKS_LEARN_LIST_H

#include "base/error.h"

#include <stdlib.h>

/* Appends a value to an array that only this macro has allocated, or returns from the caller. The
 * array is full whenever its count is a power of two. */
#define VKS_APPEND(error, items, count, ...)                                                       \
    do {                                                                                           \
        if (((count) & ((count)-1)) == 0) {                                                        \
            void *grown_ = realloc(items, ((count) ? 2 * (size_t)(count) : 1) * sizeof *(items));  \
            if (!grown_)                                                                           \
                return VKS_NO_HOST_MEMORY(error);                                                  \
            (items) = grown_;                                                                      \
        }                                                                                          \
        (items)[(count)++] = __VA_ARGS__;                                                          \
    } while (0)

#define VKS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* qsort, for which an empty array may be NULL. */
static inline void vks_sort(void *items, size_t count, size_t item_size,
                            int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, item_size, compare);
}

#endif
