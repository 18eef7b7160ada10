/* Seeded random numbers (SplitMix64), the same on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Start it as `test_random random = {seed};`. */
typedef struct test_random {
    uint64_t state;
} test_random;

uint32_t random_bits(test_random *random);

/* From `least` to `most`, both included. */
int32_t random_between(test_random *random, int32_t least, int32_t most);

/* From -1 up to 1, in steps of 2^-23. */
float random_signed(test_random *random);

void random_fill(test_random *random, uint8_t *bytes, size_t count);

#endif
