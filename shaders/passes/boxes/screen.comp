#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Before suppression takes a further slab of boxes, drops those that an earlier survivor overlaps.

layout(local_size_x = 128) in;

#include "passes/boxes/slab.glsl"

void main() {
    uint index = slab_start + UNCUT_GROUP * TILE + LANE, survivors = HITS(CANDIDATE_COUNT);
    if (index >= min(slab_end, HITS(HIT_COUNT)))
        return;
    ivec4 own = load_edges(index);
    uvec2 limits = limits_of(model_of(index));
    bool dropped = false;
    for (uint first = 0; first < survivors && !dropped; first += 8) {
        [[unroll]] for (uint i = 0; i < 8; i++)
            if (conflict(own, load_edges(min(first + i, survivors - 1)), limits))
                dropped = true;
    }
    if (dropped)
        CANDIDATE(index).dropped = 1;
}
