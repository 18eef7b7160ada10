/* Small integer arithmetic for sizes. */
#ifndef VKS_BASE_NUMBERS_H
#define VKS_BASE_NUMBERS_H

#include <stdint.h>
#include <string.h>

static inline uint32_t vks_min(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t vks_max(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint64_t vks_min64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t vks_max64(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint32_t vks_divide_up(uint32_t value, uint32_t divisor) {
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t vks_round_up(uint64_t value, uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline uint32_t vks_float_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
