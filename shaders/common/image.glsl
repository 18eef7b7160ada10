// Reading and writing the elements of a vks_image. Addresses are in bytes:
// y * row_stride + (x * channels + channel) * the element's size.
#ifndef COMMON_IMAGE_GLSL
#define COMMON_IMAGE_GLSL

uint byte_of(uint word, uint index) {
    return bitfieldExtract(word, int(8 * index), 8);
}

uvec4 unpack_bytes(uint word) {
    return uvec4(word & 255, byte_of(word, 1), byte_of(word, 2), word >> 24);
}

// Each must be below 256.
uint pack_bytes(uvec4 bytes) {
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

// The word that starts `skipped` bytes, 0 to 3, into a pair of words.
uint join_words(uint low, uint high, uint skipped) {
    return low >> (8 * skipped) | high << 1 << (31 - 8 * skipped);
}

// Declares an input, as NAME_words[] and NAME_quads[], and these:
//   NAME_u8(address), NAME_f32(address)   an element, which must exist
//   NAME_clamped(index)                   a word by its index, or the last word
//   NAME_word(address), NAME_quad(address)   4 or 16 bytes from any address, in one load if it is
//                                         aligned. Bytes outside the buffer are arbitrary.
#define IMAGE_INPUT(NAME, BINDING)                                                                 \
    layout(std430, binding = BINDING) readonly buffer NAME##Words { uint NAME##_words[]; };        \
    layout(std430, binding = BINDING) readonly buffer NAME##Quads { uvec4 NAME##_quads[]; };       \
    uint NAME##_u8(uint address) { return byte_of(NAME##_words[address >> 2], address & 3); }      \
    float NAME##_f32(uint address) { return uintBitsToFloat(NAME##_words[address >> 2]); }         \
    uint NAME##_clamped(uint index) {                                                              \
        return NAME##_words[min(index, uint(NAME##_words.length()) - 1)];                          \
    }                                                                                              \
    uint NAME##_word(uint address) {                                                               \
        uint word = NAME##_clamped(address >> 2);                                                  \
        if ((address & 3) != 0)                                                                    \
            word = join_words(word, NAME##_clamped((address + 4) >> 2), address & 3);              \
        return word;                                                                               \
    }                                                                                              \
    uvec4 NAME##_quad(uint address) {                                                              \
        if ((address & 15) == 0 && address >> 4 < uint(NAME##_words.length()) >> 2)                \
            return NAME##_quads[address >> 4];                                                     \
        uint at = address >> 2, skipped = address & 3;                                             \
        uvec4 low = uvec4(NAME##_clamped(at), NAME##_clamped(at + 1), NAME##_clamped(at + 2),      \
                          NAME##_clamped(at + 3));                                                 \
        uvec4 high = uvec4(low.yzw, NAME##_clamped(at + 4));                                       \
        return low >> (8 * skipped) | high << 1 << (31 - 8 * skipped);                             \
    }

// Declares an output, as NAME_words[] and NAME_quads[]. Its rows are whole words, and a lane writes
// whole words: four U8 elements at a time, from pack_bytes.
//   NAME_put_quad(address, quad, row_end)   those of four words that start before `row_end`
#define IMAGE_OUTPUT(NAME, BINDING)                                                                \
    layout(std430, binding = BINDING) writeonly buffer NAME##Words { uint NAME##_words[]; };       \
    layout(std430, binding = BINDING) writeonly buffer NAME##Quads { uvec4 NAME##_quads[]; };      \
    void NAME##_put_quad(uint address, uvec4 quad, uint row_end) {                                 \
        if ((address & 15) == 0 && address + 12 < row_end) {                                       \
            NAME##_quads[address >> 4] = quad;                                                     \
            return;                                                                                \
        }                                                                                          \
        for (uint i = 0; i < 4 && address + 4 * i < row_end; i++, quad = quad.yzwx)                \
            NAME##_words[(address >> 2) + i] = quad.x;                                             \
    }

#endif
