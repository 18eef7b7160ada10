#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the matches of 128 queries after those of all before. The last workgroup adds the header.
#define LANES 128
#include "common/scan.glsl"
#include "match/nearest.glsl"

layout(local_size_x = LANES) in;

layout(std430, binding = 0) readonly buffer Neighbours { uvec2 neighbours[]; };
layout(std430, binding = 1) readonly buffer Tallies { uvec2 tallies[]; };
layout(std430, binding = 2) writeonly buffer List {
    uvec4 header;
    uvec4 matches[];
};

layout(push_constant) uniform Push { uint max_queries, norm; };

// In two halves, as the sum may pass 32 bits.
uint count_found() {
    uint low = 0, high = 0, all_low, all_high;
    for (uint group = LANE; group <= GROUP; group += LANES) {
        uint found = tallies[max_queries + group].y;
        low += found & 0xffff;
        high += found >> 16;
    }
    scan(low, all_low);
    scan(high, all_high);
    all_high += all_low >> 16;
    return all_high > 0xffff ? 0xffffffff : all_high << 16 | all_low & 0xffff;
}

void main() {
    uint query = GROUP * LANES + LANE, earlier = 0, first;
    uvec2 tally = query < max_queries ? tallies[query] : uvec2(0);
    for (uint group = LANE; group < GROUP; group += LANES)
        earlier += tallies[max_queries + group].x;
    scan(earlier, first);
    for (uint rank = 0; rank < tally.y; rank++) {
        uvec2 neighbour = neighbours[rank * max_queries + query];
        matches[first + tally.x + rank] =
            uvec4(query, neighbour.y, floatBitsToUint(distance_of(neighbour.x, norm)), 0);
    }
    if (GROUP + 1 < gl_NumWorkGroups.x)
        return;
    uint count = first + tallies[max_queries + GROUP].x, found = count_found();
    if (LANE == 0)
        header = uvec4(count, found, found > count, 0);
}
