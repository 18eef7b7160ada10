#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Turns each hit into a box, and puts it in its place by counting the keys that precede it.

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint CHUNK = 1; // The keys are sorted in chunks of this many.
layout(constant_id = 1) const bool START_CLUSTERS = false;

layout(push_constant) uniform vks_boxes_rank_push { uint hits_size, capacity, grid_count; };

#include "passes/boxes/candidates.glsl"
#include "passes/boxes/clusters.glsl"
#define GRIDS_BINDING 3
#include "passes/boxes/grids.glsl"

shared uvec2 tile[TILE];

uint count_unsorted(uvec2 key, uint count) {
    uint rank = 0;
    [[dont_unroll]] for (uint first = 0; first < count; first += TILE) {
        tile[LANE] = first + LANE < count ? load_key(first + LANE) : LAST_KEY;
        barrier();
        [[dont_unroll]] for (uint i = 0; i < min(TILE, count - first); i += 8)
            [[unroll]] for (uint j = 0; j < 8; j++)
                rank += uint(precedes(tile[i + j], key));
        barrier();
    }
    return rank;
}

uint count_sorted(uvec2 key, uint count) {
    uint rank = 0;
    for (uint first = 0; first < count; first += CHUNK) {
        uint size = min(CHUNK, count - first), before = 0;
        for (uint step = CHUNK; step > 0; step /= 2)
            if (before + step <= size && precedes(load_key(first + before + step - 1), key))
                before += step;
        rank += before;
    }
    return rank;
}

void main() {
    uint count = HITS(HIT_COUNT), index = GROUP * TILE + LANE;
    if (index == 0)
        HITS(CANDIDATE_COUNT) = count;
    if (GROUP * TILE >= count)
        return;
    uvec2 key = load_key(min(index, count - 1));
    load_grid_index();
    uint model_and_level;
    ivec4 rect = hit_rect(key.y, model_and_level);
    uint rank = CHUNK == 1 ? count_unsorted(key, count) : count_sorted(key, count);
    if (index >= count)
        return;
    CANDIDATE(rank) = vks_box_candidate(rect, key_score(key), model_and_level & 0xffffff,
                                        1 + (model_and_level >> 24), 0);
    if (START_CLUSTERS)
        CLUSTER(index) = vks_box_cluster(int[](0, 0, 0, 0), 0, index);
}
