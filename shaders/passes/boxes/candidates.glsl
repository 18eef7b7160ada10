// What the grouping passes share: the hits as boxes, best first. Their push blocks have
// hits_size and capacity.
//
// These passes run once on few boxes, so fetching their instructions takes longer than running
// them. Their loops are therefore kept rolled.
#define HITS_BINDING 0
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"
#include "passes/boxes/edges.glsl"

const uint TILE = 128; // Boxes that a workgroup holds at a time, one for each lane.

struct vks_box_candidate {
    ivec4 rect; // x, y, width, height.
    float score;
    uint model_and_level; // The model is in the low byte.
    uint members;
    uint dropped;
};

#ifndef CANDIDATES_ACCESS
#define CANDIDATES_ACCESS
#endif
layout(std430, binding = 1) CANDIDATES_ACCESS buffer Candidates {
    vks_box_candidate candidates[];
};

#define CANDIDATE(index) candidates[ITEM * capacity + (index)]

uint model_of(uint index) {
    return CANDIDATE(index).model_and_level & 255;
}

ivec4 load_edges(uint index) {
    return edges_of(CANDIDATE(index).rect, model_of(index));
}

// Passes over all pairs give a workgroup a quarter tile of boxes, and one `span` of the boxes to
// compare them with. A lane takes one of the former, and one quarter of each tile of the latter.
const uint QUARTER = TILE / 4;

// The first of this workgroup's own boxes, and the first of those that it compares them with.
uvec2 pair_block(uint group, uint span) {
    uint spans = (capacity + span - 1) / span;
    return uvec2(group / spans * QUARTER, group % spans * span);
}
