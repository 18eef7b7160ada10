#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Turns marks into a vks_point_list. Neighbouring lanes write neighbouring points, however the
// points are spread over the marks.
#include "ops/lines/marks.glsl"

#define LANES 128
#include "common/scan.glsl"

layout(constant_id = 1) const bool PACKED = false; // A point is one word: y << 16 | x.

layout(std430, binding = 0) readonly buffer Marks { uint marks[]; };
layout(std430, binding = 1) writeonly buffer List { uvec4 header; uint words[]; };

shared uint earlier; // The points of all the workgroups before this one.
shared uint turn_marks[128], ends[128];

// Leaves in `ends` the number of points up to and including each mark.
void count_up(uint mark) {
    uint own = bitCount(mark), total;
    turn_marks[LANE] = mark;
    ends[LANE] = scan(own, total) + own;
    barrier();
}

uvec2 find_point(uint first, uint number) {
    uint place = 0, bit = 0;
    [[unroll]] for (uint step = 64; step > 0; step /= 2)
        place += uint(ends[place + step - 1] <= number) * step;
    uint mark = turn_marks[place], from_here = ends[place] - number;
    [[unroll]] for (uint step = 16; step > 0; step /= 2)
        bit += uint(bitCount(mark >> bit + step) >= from_here) * step;
    return mark_position(first + place) + uvec2(bit, 0);
}

void store_point(uint index, uvec2 point) {
    if (PACKED) {
        words[index] = point.y << 16 | point.x;
    } else {
        words[2 * index] = point.x;
        words[2 * index + 1] = point.y;
    }
}

void main() {
    if (LANE == 0)
        earlier = 0;
    barrier();
    uint sum = 0;
    for (uint first = LANE; first < GROUP; first += 4 * 128)
        [[unroll]] for (uint i = 0; i < 4 * 128; i += 128)
            sum += marks[min(first + i, GROUP)] * uint(first + i < GROUP);
    atomicAdd(earlier, sum);
    barrier();
    uint found = earlier;
    for (uint turn = 0; turn < turns; turn++) {
        uint first = first_mark(turn);
        count_up(first + LANE < mark_count ? marks[group_count + first + LANE] : 0);
        uint count = ends[127];
        for (uint number = LANE; number < count && found + number < capacity; number += 128)
            store_point(found + number, find_point(first, number));
        found += count;
        barrier();
    }
    if (GROUP == group_count - 1 && LANE == 0)
        header = uvec4(min(found, capacity), found, found > capacity, 0);
}
