#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Gives each cluster its mean box, and drops the small clusters and those that a larger one
// encloses.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_boxes_average_push {
    uint hits_size, capacity, span, first_group, group_threshold;
};

#include "passes/boxes/candidates.glsl"
#include "passes/boxes/clusters.glsl"
#include "passes/boxes/opencv.glsl"

// The clusters of a tile that are large enough, in no particular order.
shared ivec4 grown[TILE];
shared uvec2 index_and_members[TILE];
shared uint listed;

ivec4 mean_rect(vks_box_cluster cluster) {
    return mean_of(ivec4(cluster.sums[0], cluster.sums[1], cluster.sums[2], cluster.sums[3]),
                   cluster.members);
}

void list_cluster(uint index) {
    vks_box_cluster cluster = CLUSTER(index);
    uint model = model_of(index);
    if (cluster.members <= group_threshold)
        return;
    uint place = atomicAdd(listed, 1);
    grown[place] = with_margin(edges_of(mean_rect(cluster), model));
    index_and_members[place] = uvec2(index, cluster.members);
}

bool enclosed_by_listed(uint index, ivec4 own, uint members) {
    bool enclosed = false;
    [[dont_unroll]] for (uint i = LANE / QUARTER; i < listed; i += 4) {
        uvec2 other = index_and_members[i];
        if (other.x != index && encloses(grown[i], other.y, own, members))
            enclosed = true;
    }
    return enclosed;
}

void main() {
    uvec2 start = pair_block(UNCUT_GROUP, span);
    uint count = HITS(CANDIDATE_COUNT);
    if (max(start.x, start.y) >= count)
        return;
    uint index = min(start.x + LANE % QUARTER, count - 1), model = model_of(index);
    vks_box_cluster cluster = CLUSTER(index);
    uint members = cluster.members;
    bool dropped = members <= group_threshold;
    ivec4 rect = dropped ? ivec4(0) : mean_rect(cluster), own = edges_of(rect, model);
    for (uint first = start.y; first < min(start.y + span, count); first += TILE) {
        if (LANE == 0)
            listed = 0;
        barrier();
        if (first + LANE < count)
            list_cluster(first + LANE);
        barrier();
        dropped = dropped || enclosed_by_listed(index, own, members);
        barrier();
    }
    if (start.x + LANE % QUARTER >= count)
        return;
    if (dropped)
        atomicOr(CANDIDATE(index).dropped, 1);
    if (start.y == 0 && LANE < QUARTER) {
        CANDIDATE(index).rect = rect;
        CANDIDATE(index).members = members;
    }
}
