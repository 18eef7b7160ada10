#version 450
#extension GL_GOOGLE_include_directive : require
// One level from the one before, as INTER_LINEAR_EXACT. A lane makes four pixels of a row.
#include "common/image.glsl"
#include "ops/orb/levels.glsl"

layout(local_size_x = 128) in;

IMAGE_INPUT(source, 1)
layout(std430, binding = 2) writeonly buffer Work { uint work[]; };

layout(push_constant) uniform vks_orb_resize_push {
    uint source_offset, source_stride, offset, pitch, height, first_tap;
};

// Four pixels come from at most nine, so three words hold them.
uvec3 load_words(uint address) {
    uint at = address / 4;
    return uvec3(source_clamped(at), source_clamped(at + 1), source_clamped(at + 2));
}

uint blend(uvec3 source, uint at, uint weight) {
    uvec2 words = at < 4 ? source.xy : at < 8 ? source.yz : source.zz;
    uint pair = join_words(words.x, words.y, at % 4);
    return (pair & 255) * (256 - weight) + byte_of(pair, 1) * weight;
}

void main() {
    uint index = GROUP * 128 + LANE, word = index % pitch, y = index / pitch;
    if (y >= height)
        return;
    uint at = first_tap + 4 * word, row = taps[first_tap + 4 * pitch + y];
    uvec4 columns = uvec4(taps[at], taps[at + 1], taps[at + 2], taps[at + 3]);
    uint above = source_offset + (row >> 9) * source_stride + (columns.x >> 9);
    uint below = above + source_stride, down = row & 511;
    uvec3 upper = load_words(above), lower = load_words(below);
    uvec4 made;
    for (uint i = 0; i < 4; i++) {
        uint step = (columns[i] >> 9) - (columns.x >> 9), across = columns[i] & 511;
        made[i] = blend(upper, above % 4 + step, across) * (256 - down) +
                  blend(lower, below % 4 + step, across) * down;
    }
    work[offset / 4 + index] = pack_bytes(made + 32768 >> 16);
}
