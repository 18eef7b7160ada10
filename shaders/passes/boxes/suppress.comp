#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Greedy suppression of one slab of boxes, by one workgroup, a tile at a time. The survivors move
// to the front of the list, in their order.

layout(local_size_x = 128) in;

#define CANDIDATES_ACCESS coherent
#include "passes/boxes/slab.glsl"
#include "passes/boxes/flags.glsl"

shared ivec4 tile[TILE];
shared uint kept_lanes[4], dropped_lanes[4];

uvec2 own_limits;

// The boxes among the tile's first `size`, and a few more, that overlap `own`.
uvec4 overlapping(ivec4 own, uint size) {
    uvec4 found = uvec4(0);
    [[dont_unroll]] for (uint first = 0; first < min(size, TILE); first += 4) {
        uint bits = 0;
        [[unroll]] for (uint i = 0; i < 4; i++)
            bits |= uint(conflict(own, tile[first + i], own_limits)) << i;
        found |= uvec4(equal(uvec4(0, 1, 2, 3), uvec4(first / 32))) * (bits << first % 32);
    }
    return found;
}

bool overlaps_survivor(ivec4 own, uint first, uint end) {
    uvec4 found = uvec4(0);
    for (; first < end; first += TILE) {
        tile[LANE] = first + LANE < end ? load_edges(first + LANE) : NOWHERE;
        barrier();
        found |= overlapping(own, end - first);
        barrier();
    }
    return found != uvec4(0);
}

// A box is dropped once an earlier rival is kept, and is kept once all of those are dropped. Each
// turn of the loop decides at least the first open box, and usually most of them.
uvec4 settle_tile(uvec4 rivals, bool dropped) {
    uvec4 kept = uvec4(0), gone = uvec4(0);
    bool open = true;
    while ((kept | gone) != uvec4(~0u)) {
        bool goes = dropped || (rivals & kept) != uvec4(0), stays = (rivals & ~gone) == uvec4(0);
        if (open && goes)
            ADD_LANE(dropped_lanes);
        else if (open && stays)
            ADD_LANE(kept_lanes);
        open = open && !goes && !stays;
        barrier();
        kept = READ_LANES(kept_lanes);
        gone = READ_LANES(dropped_lanes);
        barrier();
    }
    return kept;
}

void main() {
    uint end = min(slab_end, HITS(HIT_COUNT));
    uint screened = slab_start == 0 ? 0 : HITS(CANDIDATE_COUNT), survivors = screened;
    for (uint first = slab_start; first < end; first += TILE) {
        vks_box_candidate own = CANDIDATE(min(first + LANE, end - 1));
        ivec4 edges = edges_of(own.rect, own.model_and_level & 255);
        own_limits = limits_of(own.model_and_level & 255);
        bool dropped = overlaps_survivor(edges, screened, survivors);
        tile[LANE] = edges;
        if (LANE < 4) {
            kept_lanes[LANE] = 0;
            dropped_lanes[LANE] = 0;
        }
        memoryBarrierBuffer();
        barrier();
        uvec4 kept = settle_tile(overlapping(edges, min(LANE, end - first)) & earlier_lanes(),
                                 dropped || own.dropped != 0 || first + LANE >= end);
        if ((kept[LANE / 32] >> LANE % 32 & 1) != 0)
            CANDIDATE(survivors + count_lanes(kept & earlier_lanes())) = own;
        survivors += count_lanes(kept);
        memoryBarrierBuffer();
        barrier();
    }
    if (LANE == 0 && slab_start < end)
        HITS(CANDIDATE_COUNT) = survivors;
}
