/* The shape of the workgroups that count, as histogram/counters.glsl takes it. */
#ifndef VKS_HISTOGRAM_COUNTERS_H
#define VKS_HISTOGRAM_COUNTERS_H

#include "gpu/recipe.h"

typedef struct vks_counters {
    uint32_t lanes, rows, pitch; /* The pitch is 0 if the rows do not fit. */
} vks_counters;

/* More copies of a counter make lanes collide less, but take more shared memory, so that fewer
 * workgroups fit a core. Large workgroups make up for that. A software device gains from neither.
 * `other_words` of shared memory are left free. */
static inline vks_counters vks_choose_counters(const vks_limits *limits, uint32_t rows,
                                               uint32_t channels, uint32_t other_words) {
    const bool large = !limits->cpu && limits->invocations >= 512 && limits->shared_bytes >= 32768;
    const uint32_t large_lanes = limits->invocations >= 1024 && !limits->few_registers ? 1024 : 512;
    /* At most 36 KiB: 257 full rows and a table of edges. */
    const uint32_t words = large ? vks_min(limits->shared_bytes / 4, 9216) : 4096;
    const uint32_t room = words - vks_min(other_words, words);
    const uint32_t pitch = vks_min(room / rows, limits->cpu ? 4 : 32);
    return (vks_counters){large ? large_lanes : 128, rows, pitch < channels ? 0 : pitch};
}

#endif
