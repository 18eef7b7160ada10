#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Joins similar boxes into OpenCV's clusters. Two tiles are first joined in shared memory, so that
// each box needs only one of the slow joins in the buffer.

layout(local_size_x = 128) in;

layout(push_constant) uniform Push { uint hits_size, capacity, span; };

#include "boxes/candidates.glsl"
#include "boxes/clusters.glsl"

shared ivec4 tile[TILE];
shared uint parents[2 * TILE]; // Of the other tile's boxes, then of this group's own.

// Each edge may differ by a tenth of the smaller width plus the smaller height.
bool similar(ivec4 a, ivec4 b) {
    ivec2 size = min(size_of(a), size_of(b));
    ivec4 gaps = abs(a - b);
    return 10 * max(max(gaps.x, gaps.y), max(gaps.z, gaps.w)) <= size.x + size.y;
}

// Hangs the later node under the earlier, and goes on with the parent that this displaced.
#define JOIN(parent_of, a, b)                                                                      \
    while (a != b) {                                                                               \
        uint later = max(a, b);                                                                    \
        b = min(a, b);                                                                             \
        a = atomicMin(parent_of(later), b);                                                        \
        a = a == later ? b : a;                                                                    \
    }
#define LOCAL_PARENT(node) parents[node]
#define GLOBAL_PARENT(node) CLUSTER(node).parent

// Returns a node of the joint tree that is no later than either.
uint join_locally(uint a, uint b) {
    JOIN(LOCAL_PARENT, a, b)
    return b;
}

void join_globally(uint node, uvec2 firsts) {
    uint root = node;
    while (parents[root] != root)
        root = parents[root];
    uint a = (node < TILE ? firsts.y : firsts.x) + node % TILE;
    uint b = (root < TILE ? firsts.y : firsts.x) + root % TILE;
    JOIN(GLOBAL_PARENT, a, b)
}

void link_tile(ivec4 own, uint node, uint size) {
    for (uint word = 0; 32 * word < size; word++) {
        uint found = 0;
        [[unroll]] for (uint bit = 0; bit < 32; bit++)
            found |= similar(own, tile[32 * word + bit]) ? 1u << bit : 0;
        for (; found != 0; found &= found - 1)
            node = join_locally(node, 32 * word + findLSB(found));
    }
}

void main() {
    uvec2 start = pair_block(span);
    uint count = HITS(CANDIDATE_COUNT), index = start.x + LANE;
    if (start.x >= count || start.y > start.x)
        return;
    ivec4 own = load_edges(min(index, count - 1));
    for (uint first = start.y; first < start.y + span && first <= start.x; first += TILE) {
        tile[LANE] = first + LANE < count ? load_edges(first + LANE) : NOWHERE;
        parents[LANE] = LANE;
        parents[TILE + LANE] = TILE + LANE;
        barrier();
        bool same_tile = first == start.x;
        if (index < count)
            link_tile(own, same_tile ? LANE : TILE + LANE, same_tile ? LANE : TILE);
        barrier();
        join_globally(LANE, uvec2(start.x, first));
        join_globally(TILE + LANE, uvec2(start.x, first));
        barrier();
    }
}
