// Sums from shared memory, a plane at a time, while the next plane is being loaded. A band's runs
// are numbered row by row, and a workgroup takes RUNS neighbouring ones. Its slices divide the
// window's block columns between them.
#include "ops/hog/scoring.glsl"

layout(constant_id = 2) const uint RUNS = 32;
layout(constant_id = 3) const uint WINDOW_COLUMNS = 7;
layout(constant_id = 4) const uint WINDOW_ROWS = 15;
layout(constant_id = 5) const uint LEAST_TILE = 0; // For what a kernel keeps there at other times.

const uint LANES = gl_WorkGroupSize.x, SLICES = LANES / RUNS;
const uint TILE_WIDTH = RUNS + WINDOW_COLUMNS - 1, TILE = TILE_WIDTH * (RUN + WINDOW_ROWS - 1);
const uint TILE_TURNS = (TILE + LANES - 1) / LANES;
const uint WINDOW = WINDOW_COLUMNS * WINDOW_ROWS, WINDOW_TURNS = (WINDOW + LANES - 1) / LANES;

shared Feature tile[TILE > LEAST_TILE ? TILE : LEAST_TILE];
shared Feature window[WINDOW];

uint sources[TILE_TURNS];
Feature next_tile[TILE_TURNS], next_window[WINDOW_TURNS];

uvec2 corner_of(vks_hog_windows windows, uint place) {
    return uvec2(place % windows.band_columns, place / windows.band_columns * RUN);
}

// Past the band's lower edge, the tile repeats its last row. That reaches only unused sums.
void find_sources(vks_hog_windows windows, uint group) {
    [[unroll]] for (uint turn = 0; turn < TILE_TURNS; turn++) {
        uint slot = min(turn * LANES + LANE, TILE - 1);
        uvec2 corner = corner_of(windows, group * RUNS + slot % TILE_WIDTH);
        sources[turn] = ITEM * ITEM_FEATURES + windows.features + corner.x +
                        min(corner.y + slot / TILE_WIDTH, windows.band_rows - 1) *
                            windows.band_columns;
    }
}

void fetch_plane(uint plane, uint plane_size) {
    [[unroll]] for (uint turn = 0; turn < TILE_TURNS; turn++)
        next_tile[turn] = FEATURES[sources[turn] + plane * plane_size];
    [[unroll]] for (uint turn = 0; turn < WINDOW_TURNS; turn++)
        next_window[turn] = weights[plane * WINDOW + min(turn * LANES + LANE, WINDOW - 1)];
}

void share_plane() {
    [[unroll]] for (uint turn = 0; turn < TILE_TURNS; turn++)
        if ((turn + 1) * LANES <= TILE || turn * LANES + LANE < TILE)
            tile[turn * LANES + LANE] = next_tile[turn];
    [[unroll]] for (uint turn = 0; turn < WINDOW_TURNS; turn++)
        if (turn * LANES + LANE < WINDOW)
            window[turn * LANES + LANE] = next_window[turn];
}

void add_column(uint x) {
    uint top = LANE % RUNS + x;
    [[unroll]] for (uint row = 0; row + 1 < RUN; row++)
        recent[row + 1] = tile[top + row * TILE_WIDTH];
    [[unroll]] for (uint row = 0; row < WINDOW_ROWS; row++) {
        push_feature(tile[top + (row + RUN - 1) * TILE_WIDTH]);
        add_products(window[x * WINDOW_ROWS + row]);
    }
}

// Leaves each lane's share of its run in `sums`.
void sum_tile(vks_hog_windows windows, uint group) {
    uint plane_size = windows.band_columns * windows.band_rows;
    find_sources(windows, group);
    fetch_plane(0, plane_size);
    [[unroll]] for (uint i = 0; i < RUN; i++)
        sums[i] = 0;
    [[dont_unroll]] for (uint plane = 0; plane < planes; plane++) {
        share_plane();
        fetch_plane(min(plane + 1, planes - 1), plane_size);
        barrier();
        if (SLICES == WINDOW_COLUMNS) {
            add_column(LANE / RUNS);
        } else {
            [[dont_unroll]] for (uint x = LANE / RUNS; x < WINDOW_COLUMNS; x += SLICES)
                add_column(x);
        }
        barrier();
    }
}
