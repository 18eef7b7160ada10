#version 450
#extension GL_GOOGLE_include_directive : require
// Adds to the list of hits each counter that passes the threshold and its four neighbours.
#include "ops/lines/angles.glsl"

layout(local_size_x = 128) in;

layout(std430, binding = 1) readonly buffer Votes { uint votes[]; };

#define HITS_BINDING 2
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"

uint votes_at(uint angle, int distance) {
    if (angle >= angle_count)
        return 0;
    uint counter = distance - angles[angle].first_distance;
    return counter < span ? votes[angle * span + counter] : 0;
}

void main() {
    uint id = first_angle * span + GROUP * 128 + LANE, angle = id / span;
    if (angle >= end_angle)
        return;
    uint own = votes[id];
    int distance = angles[angle].first_distance + int(id % span);
    if (own <= HITS(THRESHOLDS) || uint(distance + origin_number()) >= distance_count)
        return;
    // Of two equal neighbours, the earlier is the peak.
    uint before = max(votes_at(angle, distance - 1), votes_at(angle - 1, distance));
    uint after = max(votes_at(angle, distance + 1), votes_at(angle + 1, distance));
    if (own > before && own >= after)
        store_key(atomicAdd(HITS(HIT_COUNT), 1), uvec2(~own, id));
}
