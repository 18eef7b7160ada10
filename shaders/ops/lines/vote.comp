#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Counts the votes of all the points for one angle, in shared memory. Where that cannot hold all
// the distances, several workgroups take a segment each.
#include "ops/lines/angles.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint SEGMENT = 4096;

layout(std430, binding = 1) readonly buffer Points { uvec4 header; uvec4 quads[]; };
layout(std430, binding = 2) writeonly buffer Votes { uint votes[]; };

const uint LANES = gl_WorkGroupSize.x;
const uint BURST = 4; // Loads in flight for each lane.

shared uint counters[SEGMENT];

// Adding this rounds a float to the nearest whole number, which then stands in its low bits. The
// instructions that convert are several times slower than an addition.
const float ROUNDER = 12582912.0;
const uint ROUNDER_BITS = 0x4b400000u;

// Each product is rounded on its own, as in OpenCV.
uint rounded_distance(uint point, vks_hough_angle angle) {
    precise vec2 at = uintBitsToFloat(uvec2(point & 0xffff, point >> 16) | ROUNDER_BITS) - ROUNDER;
    precise float sum = at.x * angle.cosine + at.y * angle.sine + ROUNDER;
    return floatBitsToUint(sum);
}

void main() {
    uint segments = (span + SEGMENT - 1) / SEGMENT, number = UNCUT_GROUP / segments;
    if (number >= angle_count)
        return;
    uint start = UNCUT_GROUP % segments * SEGMENT, size = min(span - start, SEGMENT);
    vks_hough_angle angle = angles[number];
    uint least = ROUNDER_BITS + angle.first_distance + start, count = header.x;
    for (uint i = LANE; i < size; i += LANES)
        counters[i] = 0;
    barrier();
    for (uint first = LANE; 4 * first < count; first += BURST * LANES) {
        uvec4 points[BURST];
        [[unroll]] for (uint i = 0; i < BURST; i++)
            points[i] = quads[min(first + i * LANES, (count - 1) / 4)];
        [[unroll]] for (uint i = 0; i < 4 * BURST; i++) {
            uint counter = rounded_distance(points[i / 4][i % 4], angle) - least;
            if (counter < size && 4 * (first + i / 4 * LANES) + i % 4 < count)
                atomicAdd(counters[counter], 1);
        }
    }
    barrier();
    for (uint i = LANE; i < size; i += LANES)
        votes[number * span + start + i] = counters[i];
}
