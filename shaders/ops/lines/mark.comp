#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Marks the non-zero pixels, and counts those of each workgroup.
#include "ops/lines/marks.glsl"

layout(constant_id = 0) const bool FLOATS = false;

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Marks { uint marks[]; };

shared uint total;

uint load_word(uint index) {
    return source[min(index, last_source_word)];
}

// A bit for each byte that is not 0.
uint mark_bytes(uint word) {
    uint tops = ((word & 0x7f7f7f7fu) + 0x7f7f7f7fu | word) & 0x80808080u;
    return tops * 0x204081u >> 28;
}

uint mark_pixels(uvec2 at) {
    uint start = at.y * source_stride + (FLOATS ? 4 * at.x : at.x), mark = 0;
    if (FLOATS) {
        // By their bits, since a device may take the smallest floats for 0.
        [[unroll]] for (uint i = 0; i < 32; i++)
            mark |= uint(load_word(start / 4 + i) << 1 != 0) << i;
    } else {
        [[unroll]] for (uint i = 0; i < 8; i++)
            mark |= mark_bytes(load_word(start / 4 + i)) << 4 * i;
        mark = mark >> start % 4 | mark_bytes(load_word(start / 4 + 8)) << 1 << 31 - start % 4;
    }
    return mark & ~0u >> 32 - min(width - at.x, 32);
}

void main() {
    if (LANE == 0)
        total = 0;
    barrier();
    uint count = 0;
    for (uint turn = 0; turn < turns && first_mark(turn) + LANE < mark_count; turn++) {
        uint mark = mark_pixels(mark_position(first_mark(turn) + LANE));
        marks[group_count + first_mark(turn) + LANE] = mark;
        count += bitCount(mark);
    }
    atomicAdd(total, count);
    barrier();
    if (LANE == 0)
        marks[GROUP] = total;
}
