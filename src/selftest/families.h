/* Each family defines vks_NAME_cases in cases/NAME.c. A case with no name ends its list. */
#ifndef VKS_SELFTEST_FAMILIES_H
#define VKS_SELFTEST_FAMILIES_H

#include "selftest/trial.h"

/* clang-format off */
#define VKS_FAMILIES(X) \
    X(hog) \
    X(frame) \
    X(boxes) \
    X(corners) \
    X(orb) \
    X(match) \
    X(pixels) \
    X(reduce) \
    X(histogram) \
    X(pyramid) \
    X(convolution) \
    X(edges) \
    X(lines) \
    X(flow) \
    X(track) \
    /* The end of the list. */
/* clang-format on */

#define VKS_DECLARE_FAMILY(name) extern const vks_case vks_##name##_cases[];
VKS_FAMILIES(VKS_DECLARE_FAMILY)

/* The case at `index` among those whose names begin with `only`, which may be NULL, or else NULL.
 */
const vks_case *vks_find_case(const char *only, uint32_t index);

#endif
