/* Random numbers that are the same on every machine: the generator of Knuth's MMIX. */
#ifndef VKS_LEARN_RANDOM_H
#define VKS_LEARN_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t vks_random;

/* From 0 up to 1. */
static inline double vks_random_fraction(vks_random *random) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (double)(*random >> 40) / (1 << 24);
}

/* From -most up to most. */
static inline double vks_random_offset(vks_random *random, double most) {
    return (2 * vks_random_fraction(random) - 1) * most;
}

static inline double vks_random_between(vks_random *random, double least, double most) {
    return least + vks_random_fraction(random) * (most - least);
}

static inline size_t vks_random_below(vks_random *random, size_t count) {
    return (size_t)(vks_random_fraction(random) * (double)count);
}

static inline bool vks_random_chance(vks_random *random, double chance) {
    return vks_random_fraction(random) < chance;
}

/* A generator whose numbers have nothing to do with those that `random` goes on to give. */
static inline vks_random vks_random_branch(vks_random *random) {
    (void)vks_random_fraction(random);
    return (*random ^ *random >> 31) * 0xbf58476d1ce4e5b9U;
}

#endif
