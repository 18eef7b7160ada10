/* The shape of the workgroups that count, as histogram/counters.glsl takes it. */
#ifndef VKS_HISTOGRAM_COUNTERS_H
#define VKS_HISTOGRAM_COUNTERS_H

#include "gpu/recipe.h"

typedef struct vks_counters {
    uint32_t lanes, words, copy_bits;
} vks_counters;

/* Large workgroups keep a GPU full although each has many copies. A CPU gains from neither. */
static inline vks_counters vks_choose_counters(const vks_limits *limits, uint32_t cells) {
    const bool large = !limits->cpu && limits->invocations >= 512 && limits->shared_bytes >= 32768;
    vks_counters counters = {large ? 512 : 128, large ? 8192 : 4096, limits->cpu ? 1 : 5};
    while (cells << counters.copy_bits > counters.words)
        counters.copy_bits--;
    return counters;
}

#endif
