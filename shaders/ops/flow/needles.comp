#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// A workgroup averages 8 tiles of a row, one column for each lane, and writes their arrows.
#include "common/groups.glsl"

const uint LANES = 128, TILE = 16, VERTICES = 9;
layout(local_size_x = LANES) in;

layout(std430, binding = 0) readonly buffer Flow { float flow[]; };
layout(std430, binding = 1) writeonly buffer Needles {
    uvec4 command;
    vec4 vertices[];
};
layout(push_constant) uniform vks_flow_needles_push {
    uvec2 size;
    uint row_floats;
    float scale, width;
};

shared vec3 column_sums[LANES]; // dx, dy and how many count.

vec3 sum_column(uvec2 top) {
    vec3 sum = vec3(0);
    [[unroll]] for (uint y = 0; y < TILE; y++) {
        uvec2 at = min(top + uvec2(0, y), size - 1);
        uint index = at.y * row_floats + 2 * at.x;
        vec2 vector = vec2(flow[index], flow[index + 1]);
        bool finite = all(lessThan(floatBitsToUint(vector) & 0x7fffffff, uvec2(0x7f800000)));
        sum += finite && at == top + uvec2(0, y) ? vec3(vector, 1) : vec3(0);
    }
    return sum;
}

// From the tail. A short arrow shrinks as a whole, so that its head is at most half of it.
vec2 arrow_vertex(vec2 arrow, uint vertex) {
    float extent = length(arrow), thickness = min(width, extent / 8);
    vec2 along = extent > 0 ? arrow * (thickness / extent) : vec2(0);
    vec2 across = vec2(-along.y, along.x), neck = arrow - 4 * along;
    if (vertex == 8)
        return arrow;
    if (vertex >= 6)
        return neck + (vertex == 6 ? 2 : -2) * across;
    bool at_neck = vertex == 2 || vertex >= 4, right = vertex == 0 || vertex == 2 || vertex == 5;
    return (at_neck ? neck : vec2(0)) + (right ? 0.5 : -0.5) * across;
}

void main() {
    uvec2 tiles = (size + TILE - 1) / TILE;
    uint groups_across = (size.x + LANES - 1) / LANES, vertex = LANE % TILE;
    uvec2 top = uvec2(GROUP % groups_across * LANES + LANE, GROUP / groups_across * TILE);
    column_sums[LANE] = sum_column(top);
    barrier();
    if (top == uvec2(0))
        command = uvec4(tiles.x * tiles.y * VERTICES, 1, 0, 0);
    uvec2 tile = top / TILE;
    if (vertex >= VERTICES || any(greaterThanEqual(tile, tiles)))
        return;
    vec3 sum = vec3(0);
    for (uint x = 0; x < TILE; x++)
        sum += column_sums[LANE - vertex + x];
    vec2 mean = sum.xy / max(sum.z, 1), centre = 0.5 * (tile * TILE + min((tile + 1) * TILE, size));
    vertices[(tile.y * tiles.x + tile.x) * VERTICES + vertex] =
        vec4(centre + arrow_vertex(scale * mean, vertex), mean);
}
