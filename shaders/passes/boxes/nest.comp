#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Drops the survivors that lie inside others. A dlib model has no such rule.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_boxes_nest_push {
    uint hits_size, capacity, span, first_group, refined_models, dlib_models;
};

#include "passes/boxes/candidates.glsl"

shared ivec4 tile[TILE];

bool is_refined(uint index) {
    return (refined_models >> model_of(index) & 1) != 0;
}

void main() {
    uvec2 start = pair_block(UNCUT_GROUP, span);
    uint count = HITS(CANDIDATE_COUNT), index = start.x + LANE % QUARTER;
    if (max(start.x, start.y) >= count)
        return;
    ivec4 own = load_edges(min(index, count - 1));
    bool nested = false, refined = is_refined(min(index, count - 1));
    for (uint first = start.y; first < min(start.y + span, count); first += TILE) {
        uint other = min(first + LANE, count - 1);
        ivec4 edges = load_edges(other);
        tile[LANE] = CANDIDATE(other).score >= 0 || is_refined(other) ? edges : NOWHERE;
        barrier();
        [[dont_unroll]] for (uint i = LANE / QUARTER; i < min(TILE, count - first); i += 4)
            if (nested_in(own, tile[i], refined, first + i < index))
                nested = true;
        barrier();
    }
    if (nested && index < count && (dlib_models >> model_of(index) & 1) == 0)
        atomicOr(CANDIDATE(index).dropped, 1);
}
