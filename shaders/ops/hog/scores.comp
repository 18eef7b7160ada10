#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// The exact scores of all windows. After screen.comp, only those of its suspects, if they are few.
#include "ops/hog/tile.glsl"

#ifdef SCREENED
#include "ops/hog/suspects.glsl"

// The planes of one window that fit the tile, with their weights.
const uint HELD_PLANES = LEAST_TILE / (2 * WINDOW), HELD = HELD_PLANES * WINDOW;

void hold_planes(vks_hog_windows windows, uvec2 corner, uint first_plane) {
    [[unroll]] for (uint turn = 0; turn < (HELD + LANES - 1) / LANES; turn++) {
        uint slot = min(turn * LANES + LANE, HELD - 1);
        uint x = slot % WINDOW_COLUMNS, y = slot % WINDOW / WINDOW_COLUMNS;
        uint plane = min(first_plane + slot / WINDOW, planes - 1);
        uint row = plane * windows.band_rows + corner.y + y;
        tile[slot] = features[ITEM * work_size + windows.features + row * windows.band_columns + corner.x + x];
        tile[HELD + slot] = weights[plane * WINDOW + slot % WINDOW];
    }
}

// It adds in the order of sum_tile, so that screening never shows in a score.
void score_suspect(uint suspect) {
    uvec2 corner;
    vks_hog_windows windows = load_windows(load_suspect(suspect, corner));
    float sum = 0;
    for (uint first_plane = 0; first_plane < planes; first_plane += HELD_PLANES) {
        hold_planes(windows, corner, first_plane);
        barrier();
        uint held = LANE < SLICES ? min(HELD_PLANES, planes - first_plane) : 0;
        [[dont_unroll]] for (uint plane = 0; plane < held; plane++)
            [[dont_unroll]] for (uint x = LANE; x < WINDOW_COLUMNS; x += SLICES)
                [[unroll]] for (uint row = 0; row < WINDOW_ROWS; row++) {
                    vec4 feature = tile[plane * WINDOW + row * WINDOW_COLUMNS + x];
                    vec4 weight = tile[HELD + plane * WINDOW + x * WINDOW_ROWS + row];
                    [[unroll]] for (uint component = 0; component < 4; component++)
                        sum += feature[component] * weight[component];
                }
        barrier();
    }
    if (LANE < SLICES)
        window[LANE].x = sum;
    barrier();
    float total = 0;
    [[unroll]] for (uint slice = 0; slice < SLICES; slice++)
        total += window[slice].x;
    if (LANE == 0 && WANTED(total))
        report(windows, corner, total);
}
#endif

void main() {
    PREPARE_REPORTS
#ifdef SCREENED
    uint count = SUSPECT_COUNT(model);
    if (count <= most_suspects) {
        for (uint i = GROUP; i < count; i += gl_NumWorkGroups.x * gl_NumWorkGroups.y)
            score_suspect(i);
        return;
    }
#endif
    if (GROUP >= groups)
        return;
    uint group;
    vks_hog_windows windows = find_windows(directory, group);
    sum_tile(windows, group);
    [[unroll]] for (uint i = 0; i < RUN; i += 4)
        tile[i / 4 * LANES + LANE] = vec4(sums[i], sums[i + 1], sums[i + 2], sums[i + 3]);
    barrier();
    uvec2 corner = corner_of(windows, group * RUNS + LANE % RUNS);
    [[dont_unroll]] for (uint i = LANE / RUNS; i < RUN; i += SLICES) {
        vec4 total = vec4(0);
        [[unroll]] for (uint slice = 0; slice < SLICES; slice++)
            total += tile[i / 4 * LANES + slice * RUNS + LANE % RUNS];
        if (WANTED(total[i % 4]))
            report(windows, corner + uvec2(0, i), total[i % 4]);
    }
}
