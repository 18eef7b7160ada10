#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the matches of 128 queries after those of all before. The last workgroup adds the header.
#define LANES 128
#include "common/scan.glsl"
#include "ops/match/nearest.glsl"

layout(local_size_x = LANES) in;

layout(std430, binding = 0) readonly buffer Neighbours { uvec2 neighbours[]; };
layout(std430, binding = 1) readonly buffer Tallies { uvec2 tallies[]; };
layout(std430, binding = 2) writeonly buffer List {
    uvec4 header;
    uvec4 matches[];
};

layout(push_constant) uniform vks_match_list_push { uint max_queries, norm; };

shared uint starts[LANES];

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

// The lane of the query that has the workgroup's match number `place`.
uint find_owner(uint place) {
    uint owner = 0;
    for (uint step = LANES / 2; step != 0; step /= 2)
        owner += starts[owner + step] <= place ? step : 0;
    return owner;
}

void main() {
    uint first_query = GROUP * LANES, own = tallies[max_queries + GROUP].x, earlier = 0, first;
    starts[LANE] = first_query + LANE < max_queries ? tallies[first_query + LANE].x : own;
    for (uint group = LANE; group < GROUP; group += LANES)
        earlier += tallies[max_queries + group].x;
    scan(earlier, first);
    // Neighbouring lanes write neighbouring records, as stores with gaps are slow in host memory.
    for (uint place = LANE; place < own; place += LANES) {
        uint owner = find_owner(place), query = first_query + owner;
        uvec2 neighbour = neighbours[(place - starts[owner]) * max_queries + query];
        matches[first + place] =
            uvec4(query, neighbour.y, floatBitsToUint(distance_of(neighbour.x, norm)), 0);
    }
    if (GROUP + 1 < gl_NumWorkGroups.x)
        return;
    uint count = first + own, found = count_found();
    if (LANE == 0)
        header = uvec4(count, found, found > count, 0);
}
