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

struct vks_box_grid {
    uint first_id, columns, lefts, tops, width, height, model, level;
};

// A vks_box_grid for each grid, then the positions of their columns and rows.
layout(std430, binding = 3) readonly buffer Grids { uint grids[]; };
const uint GRID_WORDS = 8;

// The constructor numbers the fields, so each is read from its own word of the record at `at`.
vks_box_grid word_numbers = vks_box_grid(0, 1, 2, 3, 4, 5, 6, 7);
#define GRID_FIELD(at, field) grids[(at) + word_numbers.field]

shared uvec2 tile[TILE];
shared uint coarse_ids[TILE];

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

// Returns the first word of the grid that has this window. Each load of a binary search waits for
// the one before, so most of the search is done in shared memory.
uint find_grid(uint id) {
    uint coarse_step = (grid_count + TILE - 1) / TILE;
    coarse_ids[LANE] = LANE * coarse_step < grid_count
                           ? GRID_FIELD(LANE * coarse_step * GRID_WORDS, first_id)
                           : ~0u;
    barrier();
    uint coarse = 0;
    [[unroll]] for (uint step = TILE / 2; step > 0; step /= 2)
        coarse += coarse_ids[coarse + step] <= id ? step : 0;
    uint grid = coarse * coarse_step, end = min(grid + coarse_step, grid_count);
    [[dont_unroll]] while (grid + 1 < end && GRID_FIELD((grid + 1) * GRID_WORDS, first_id) <= id)
        grid++;
    return grid * GRID_WORDS;
}

void main() {
    uint count = HITS(HIT_COUNT), index = GROUP * TILE + LANE;
    if (index == 0)
        HITS(CANDIDATE_COUNT) = count;
    if (GROUP * TILE >= count)
        return;
    uvec2 key = load_key(min(index, count - 1));
    uint grid = find_grid(key.y);
    uint window = key.y - GRID_FIELD(grid, first_id), columns = GRID_FIELD(grid, columns);
    ivec4 rect = ivec4(grids[GRID_FIELD(grid, lefts) + window % columns],
                       grids[GRID_FIELD(grid, tops) + window / columns], GRID_FIELD(grid, width),
                       GRID_FIELD(grid, height));
    uint model_and_level = GRID_FIELD(grid, model) | GRID_FIELD(grid, level) << 8;
    uint rank = CHUNK == 1 ? count_unsorted(key, count) : count_sorted(key, count);
    if (index >= count)
        return;
    CANDIDATE(rank) = vks_box_candidate(rect, key_score(key), model_and_level, 1, 0);
    if (START_CLUSTERS)
        CLUSTER(index) = vks_box_cluster(int[](0, 0, 0, 0), 0, index);
}
