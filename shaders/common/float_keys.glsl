// Floats as whole numbers in the same order. Unlike floats, no device flushes them to zero.
#ifndef COMMON_FLOAT_KEYS_GLSL
#define COMMON_FLOAT_KEYS_GLSL

bool is_number(uint bits) {
    return (bits & 0x7FFFFFFF) <= 0x7F800000;
}

// Both zeros have one key.
uint float_key(uint bits) {
    return bits >= 0x80000000u ? -bits : bits + 0x80000000u;
}

uint key_bits(uint key) {
    return key >= 0x80000000u ? key - 0x80000000u : -key;
}

#endif
