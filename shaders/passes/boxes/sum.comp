#version 450
#extension GL_GOOGLE_include_directive : require
// Adds each box to the root of its cluster.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_boxes_sum_push { uint hits_size, capacity; };

#include "passes/boxes/candidates.glsl"
#include "passes/boxes/clusters.glsl"

void main() {
    uint index = GROUP * TILE + LANE;
    if (index >= HITS(CANDIDATE_COUNT))
        return;
    ivec4 rect = CANDIDATE(index).rect;
    uint root = index;
    for (uint parent = CLUSTER(root).parent; parent != root; parent = CLUSTER(root).parent)
        root = parent;
    for (uint i = 0; i < 4; i++)
        atomicAdd(CLUSTER(root).sums[i], rect[i]);
    atomicAdd(CLUSTER(root).members, 1);
}
