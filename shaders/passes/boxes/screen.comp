#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Before suppression takes a further slab of boxes, drops those that an earlier survivor overlaps.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_boxes_slab_push {
    uint hits_size, capacity, slab_start, slab_end;
    float overlap_limit;
};

#include "passes/boxes/candidates.glsl"

void main() {
    uint index = slab_start + GROUP * TILE + LANE, survivors = HITS(CANDIDATE_COUNT);
    if (index >= min(slab_end, HITS(HIT_COUNT)))
        return;
    ivec4 own = load_edges(index);
    bool dropped = false;
    for (uint first = 0; first < survivors && !dropped; first += 8) {
        [[unroll]] for (uint i = 0; i < 8; i++)
            if (overlaps(own, load_edges(min(first + i, survivors - 1)), overlap_limit))
                dropped = true;
    }
    if (dropped)
        CANDIDATE(index).dropped = 1;
}
