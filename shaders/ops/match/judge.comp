#version 450
#extension GL_GOOGLE_include_directive : require
// Decides how many of each query's neighbours are matches, and sums that over each 128 queries.
#define LANES 128
#include "common/scan.glsl"
#include "ops/match/nearest.glsl"

layout(local_size_x = LANES) in;

layout(std430, binding = 0) readonly buffer Queries { uint query_count; };
layout(std430, binding = 1) readonly buffer Neighbours { uvec2 neighbours[]; };
layout(std430, binding = 2) readonly buffer Reverse { uvec2 reverse[]; };
// For each query, its first place within its workgroup and its matches. Then for each workgroup,
// its matches kept and found.
layout(std430, binding = 3) writeonly buffer Tallies { uvec2 tallies[]; };
MATCH_VALUES(4)

layout(push_constant) uniform vks_match_judge_push {
    uint max_queries, norm, ranks, k, cross_check;
};

bool passes_tests(uint query) {
    uvec2 best = neighbours[query];
    if (cross_check != 0 && reverse[best.y].y != query)
        return false;
    if (ratio == 0)
        return true;
    uint second = neighbours[max_queries + query].x;
    return second == NO_KEY || distance_of(best.x, norm) < ratio * distance_of(second, norm);
}

void main() {
    uint query = GROUP * LANES + LANE, kept = 0, found = 0;
    if (query < min(query_count, max_queries)) {
        while (kept < k && neighbours[kept * max_queries + query].x <= farthest_key)
            kept++;
        if (kept != 0 && !passes_tests(query))
            kept = 0;
        found = max(kept, neighbours[ranks * max_queries + query].x);
    }
    uint all_kept, all_found, before = scan(kept, all_kept);
    scan(found, all_found);
    if (query < max_queries)
        tallies[query] = uvec2(before, kept);
    if (LANE == 0)
        tallies[max_queries + GROUP] = uvec2(all_kept, all_found);
}
