#include "support/random.h"

uint32_t random_bits(test_random *random) {
    random->state += 0x9e3779b97f4a7c15u;
    uint64_t mixed = random->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return (uint32_t)((mixed ^ (mixed >> 31)) >> 32);
}

int32_t random_between(test_random *random, int32_t least, int32_t most) {
    return (int32_t)(least + random_bits(random) % ((int64_t)most - least + 1));
}

float random_signed(test_random *random) {
    return (float)(random_bits(random) >> 8) * 0x1p-23f - 1;
}

void random_fill(test_random *random, uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)random_bits(random);
}
