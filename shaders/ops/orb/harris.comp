#version 450
#extension GL_GOOGLE_include_directive : require
// Shortlists twice a level's share by FAST strength, with all that tie, and gives them responses.
#define LEVEL_GROUPS
#define LANES 128
#include "common/float_keys.glsl"
#include "common/image.glsl"
#include "common/scan.glsl"
#include "ops/orb/levels.glsl"

layout(local_size_x = LANES) in;

layout(std430, binding = 1) readonly buffer Work { uint work[]; };
layout(std430, binding = 2) buffer Corners {
    COUNTS
    uvec2 corners[];
};
layout(std430, binding = 3) writeonly buffer Shortlist { uvec2 shortlist[]; };

shared uint least_strength;

uint find_least_strength(uint number, uint wanted) {
    uint strength = 255 - 2 * LANE, total;
    uint upper = histograms[256 * number + strength];
    uint both = upper + histograms[256 * number + strength - 1];
    if (LANE == 0)
        least_strength = 0;
    uint stronger = scan(both, total);
    if (stronger < wanted && stronger + both >= wanted)
        least_strength = stronger + upper >= wanted ? strength : strength - 1;
    barrier();
    return least_strength;
}

// Over 7 x 7 Sobel gradients, with k = 0.04, and with OpenCV's scale and rounding.
float harris_response(vks_orb_level level, ivec2 centre) {
    uint address = level.offset + (centre.y - 4) * level.stride + centre.x - 4;
    uint skipped = address % 4;
    uvec3 rows[9];
    for (uint y = 0; y < 9; y++) {
        uint at = (address + y * level.stride) / 4;
        rows[y] = uvec3(work[at], work[at + 1], work[at + 2]);
    }
    // A row's gradients are summed as soon as they are known, which keeps few registers in use.
    int slopes[9][7], sums[9][7];
    ivec3 moments = ivec3(0);
    for (uint y = 0; y < 9; y++) {
        uvec3 row = uvec3(join_words(rows[y].x, rows[y].y, skipped),
                          join_words(rows[y].y, rows[y].z, skipped), rows[y].z >> 8 * skipped);
        for (uint x = 0; x < 7; x++) {
            ivec3 three = ivec3(byte_of(row[x / 4], x % 4), byte_of(row[(x + 1) / 4], (x + 1) % 4),
                                byte_of(row[(x + 2) / 4], (x + 2) % 4));
            slopes[y][x] = three.z - three.x;
            sums[y][x] = three.x + 2 * three.y + three.z;
            if (y >= 2) {
                int dx = slopes[y - 2][x] + 2 * slopes[y - 1][x] + slopes[y][x];
                int dy = sums[y][x] - sums[y - 2][x];
                moments += ivec3(dx * dx, dy * dy, dx * dy);
            }
        }
    }
    const float UNIT = 3.84775331e-16; // (1 / (4 * 7 * 255))^4, step by step in floats.
    vec3 m = vec3(moments);
    precise float response = (m.x * m.y - m.z * m.z - 0.04 * (m.x + m.y) * (m.x + m.y)) * UNIT;
    return response;
}

void main() {
    uint number, index, groups;
    if (!find_level(number, index, groups))
        return;
    uint count = corner_counts[number];
    if (index * LANES >= count)
        return;
    vks_orb_level level = levels[number];
    uint least = find_least_strength(number, 2 * level.share);
    for (uint i = index * LANES + LANE; i < count && level.share != 0; i += groups * LANES) {
        uvec2 corner = corners[level.first_corner + i];
        if (corner.y < least)
            continue;
        uint place = level.first_corner + atomicAdd(shortlist_counts[number], 1);
        float response = harris_response(level, unpack_position(corner.x));
        shortlist[place] = uvec2(corner.x, float_key(floatBitsToUint(response)));
    }
}
