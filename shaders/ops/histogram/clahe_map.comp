#version 450
#extension GL_GOOGLE_include_directive : require
// Blends each pixel's four levels, in OpenCV's order of operations. A lane walks down four columns.
#include "common/groups.glsl"
#include "common/image.glsl"
#include "ops/histogram/clahe.glsl"

layout(local_size_x = 128) in;

IMAGE_INPUT(source, 0)
layout(std430, binding = 1) readonly buffer Tables { uint tables[]; };
IMAGE_OUTPUT(target, 2)

// Puts each byte into the bits of 2^23, as GPUs convert whole numbers at a quarter of their usual
// rate.
vec4 byte_floats(uvec4 words, uint index) {
    precise vec4 values = uintBitsToFloat(words >> (8 * index) & 255 | 0x4B000000) - 8388608.0;
    return values;
}

void main() {
    uint index = GROUP * 128 + LANE, word = index % row_words, top = index / row_words * lane_rows;
    precise vec4 across = vec4(min(4 * word + uvec4(0, 1, 2, 3), width - 1)) * per_tile_width - 0.5;
    precise vec4 right = across - floor(across), left = 1 - right;
    uvec4 columns = uvec4(floor(across) + 1) * 256;
    uint next = source_word(min(top, height - 1) * source_stride + 4 * word);
    for (uint y = top; y < min(top + lane_rows, height); y++) {
        precise float down = float(y) * per_tile_height - 0.5;
        precise float lower = down - floor(down), upper = 1 - lower;
        uvec4 at = uint(floor(down) + 1) * (tiles_across + 1) * 256 + columns + unpack_bytes(next);
        next = source_word(min(y + 1, height - 1) * source_stride + 4 * word);
        uvec4 levels = uvec4(tables[at.x], tables[at.y], tables[at.z], tables[at.w]);
        precise vec4 blend =
            (byte_floats(levels, 0) * left + byte_floats(levels, 1) * right) * upper +
            (byte_floats(levels, 2) * left + byte_floats(levels, 3) * right) * lower;
        target_words[y * row_words + word] = pack_bytes(uvec4(roundEven(blend)));
    }
}
