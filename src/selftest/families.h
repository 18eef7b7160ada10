/* Each family defines vks_NAME_cases in its selftest.c. A case with no name ends its list. */
#ifndef VKS_SELFTEST_FAMILIES_H
#define VKS_SELFTEST_FAMILIES_H

#include "selftest/trial.h"

/* The case at `index` among those whose names begin with `only`, which may be NULL, or else NULL.
 */
const vks_case *vks_find_case(const char *only, uint32_t index);

#endif
