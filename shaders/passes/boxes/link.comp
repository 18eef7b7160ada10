#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Joins similar boxes into OpenCV's clusters. A workgroup's boxes are first joined in shared
// memory, so that each box needs only one of the slow joins in the buffer.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_boxes_link_push { uint hits_size, capacity, span, first_group; };

#include "passes/boxes/candidates.glsl"
#include "passes/boxes/clusters.glsl"
#include "passes/boxes/opencv.glsl"

shared ivec4 tile[TILE];
shared uint parents[TILE + QUARTER]; // Of the tile's boxes, then of this group's own.

#define LOCAL_PARENT(node) parents[node]
#define GLOBAL_PARENT(node) CLUSTER(node).parent

// Returns a node of the joint tree that is no later than either.
uint join_locally(uint a, uint b) {
    JOIN(LOCAL_PARENT, a, b)
    return b;
}

// `firsts` has the index of the group's first own box, and of the tile's first.
void join_globally(uint node, uvec2 firsts) {
    uint root = node;
    while (parents[root] != root)
        root = parents[root];
    uint a = (node < TILE ? firsts.y : firsts.x) + node % TILE;
    uint b = (root < TILE ? firsts.y : firsts.x) + root % TILE;
    JOIN(GLOBAL_PARENT, a, b)
}

// Joins `own` to the similar ones among the first `size` boxes of the tile.
void link_quarter(ivec4 own, uint size) {
    uint found = 0, first = LANE / QUARTER, node = TILE + LANE % QUARTER;
    [[dont_unroll]] for (uint bit = 0; first + 4 * bit < size; bit += 4)
        [[unroll]] for (uint i = 0; i < 4; i++)
            found |= uint(similar(own, tile[first + 4 * (bit + i)])) << (bit + i);
    for (; found != 0; found &= found - 1)
        node = join_locally(node, first + 4 * findLSB(found));
}

void main() {
    uvec2 start = pair_block(UNCUT_GROUP, span);
    uint count = HITS(CANDIDATE_COUNT), end = min(start.x + QUARTER, count);
    if (start.x >= count || start.y >= end)
        return;
    ivec4 own = load_edges(min(start.x + LANE % QUARTER, count - 1));
    for (uint first = start.y; first < min(start.y + span, end); first += TILE) {
        tile[LANE] = first + LANE < end ? load_edges(first + LANE) : NOWHERE;
        parents[LANE] = LANE;
        if (LANE < QUARTER)
            parents[TILE + LANE] = TILE + LANE;
        barrier();
        if (start.x + LANE % QUARTER < count)
            link_quarter(own, min(TILE, end - first));
        barrier();
        // Own boxes that are in the tile have joined themselves there.
        [[dont_unroll]] for (uint node = LANE; node < (first + TILE < end ? TILE + QUARTER : TILE);
                             node += TILE)
            join_globally(node, uvec2(start.x, first));
        barrier();
    }
}
