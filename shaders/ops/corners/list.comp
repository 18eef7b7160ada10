#version 450
#extension GL_GOOGLE_include_directive : require
// A workgroup lists the corners of one row. The last row has none, and writes the header.
#define LANES 128
#include "common/image.glsl"
#include "common/points.glsl"
#include "common/scan.glsl"

layout(local_size_x = LANES) in;

layout(std430, binding = 0) readonly buffer Map { uvec4 map[]; };
layout(std430, binding = 1) readonly buffer Rows { uint row_counts[]; };
layout(std430, binding = 2) writeonly buffer List {
    uvec4 header;
    Keypoint keypoints[];
};

layout(push_constant) uniform vks_fast_list_push { uint width, height, map_pitch, capacity; };

// A bit for each byte that is not 0.
uint occupied(uint word) {
    uvec4 bits = min(unpack_bytes(word), 1);
    return bits.x | bits.y << 1 | bits.z << 2 | bits.w << 3;
}

void main() {
    uint y = GROUP, first = 0, earlier = 0;
    if (y + 1 < height && row_counts[y] == 0)
        return;
    for (uint row = LANE; row < y; row += LANES)
        earlier += row_counts[row];
    scan(earlier, first);
    if (y + 1 == height && LANE == 0)
        header = uvec4(min(first, capacity), first, first > capacity, 0);

    for (uint start = 0; start < width && first < capacity; start += 16 * LANES) {
        uint x = start + 16 * LANE, total;
        uvec4 quad = x < width ? map[y * (map_pitch / 4) + x / 16] : uvec4(0);
        uint corners = occupied(quad.x) | occupied(quad.y) << 4 | occupied(quad.z) << 8 |
                       occupied(quad.w) << 12;
        corners &= (1u << min(width - x, 16)) - 1;
        uint place = first + scan(bitCount(corners), total);
        for (; corners != 0 && place < capacity; corners &= corners - 1) {
            uint i = findLSB(corners);
            float score = byte_of(quad[i / 4], i % 4) - 1;
            keypoints[place++] =
                Keypoint(vec4(x + i, y, 7, -1), uvec4(floatBitsToUint(score), 0, 0, 0));
        }
        first += total;
    }
}
