#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Ranks the SVM's hits, or the boxes that the network has JUDGED, and marks those that no better box
// overlaps. Unlike in greedy suppression, a box that is dropped still drops others, so all boxes are
// settled at once (Bolya et al., YOLACT, 2019). A team of lanes compares one box with all.

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint TEAM = 32;

layout(push_constant) uniform vks_refine_thin_push {
    uint hits_size, ranked, survivors, judged, grid_count;
    float overlap_limit;
};

#include "passes/refine/proposals.glsl"

const uint LANES = gl_WorkGroupSize.x, TEAMS = LANES / TEAM;

#ifdef JUDGED
#define BOX_COUNT HITS(CANDIDATE_COUNT)

Proposal load_box(uint index, out uvec2 key) {
    Proposal box = load_proposal(judged, index);
    key = make_key(box.score, index);
    return box;
}
#else
#define BOX_COUNT HITS(HIT_COUNT)
#define GRIDS_BINDING 1
#include "passes/boxes/grids.glsl"

Proposal load_box(uint index, out uvec2 key) {
    key = load_key(index);
    uint model_and_level;
    ivec4 rect = window_rect(key.y, model_and_level);
    return Proposal(rect, key_score(key), key_score(key), model_and_level);
}
#endif

shared ivec4 tile_edges[LANES];
shared uvec2 tile_keys[LANES];
shared uint verdicts[TEAMS]; // The number of better boxes, and from bit 16 of those that overlap.

void main() {
    uint count = BOX_COUNT, team = LANE / TEAM, index = GROUP * TEAMS + team;
    if (LANE < TEAMS)
        verdicts[LANE] = 0;
#ifndef JUDGED
    load_grid_index();
#endif
    if (GROUP * TEAMS >= count)
        return;
    // The tile that has the teams' own boxes comes first, and gives them those.
    uint tiles = (count + LANES - 1) / LANES, own_tile = GROUP * TEAMS / LANES, verdict = 0;
    uvec2 own_key;
    ivec4 own_edges;
    Proposal loaded;
    [[dont_unroll]] for (uint turn = 0; turn < tiles; turn++) {
        uint first = (own_tile + turn - (own_tile + turn < tiles ? 0 : tiles)) * LANES;
        uvec2 key;
        Proposal box = load_box(min(first + LANE, count - 1), key);
        tile_edges[LANE] = edges_of(box.rect, 0);
        tile_keys[LANE] = key;
        barrier();
        if (turn == 0) {
            loaded = box;
            own_edges = tile_edges[index % LANES];
            own_key = tile_keys[index % LANES];
        }
        for (uint i = LANE % TEAM; i < min(LANES, count - first); i += TEAM) {
            uint weight = overlaps(own_edges, tile_edges[i], overlap_limit) ? 0x10001 : 1;
            verdict += precedes(tile_keys[i], own_key) ? weight : 0;
        }
        barrier();
    }
    atomicAdd(verdicts[team], verdict);
    barrier();
    // The lane that loaded a box stores it.
    index = own_tile * LANES + LANE;
    team = index - GROUP * TEAMS;
    if (team >= TEAMS || index >= count || verdicts[team] > 0xffff)
        return;
    uint rank = verdicts[team];
    store_proposal(ranked, rank, loaded);
    atomicOr(HITS(survivors + rank / 32), 1u << rank % 32);
}
