#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Scores with no shared memory: for windows whose tile would not fit, and for software devices.
#include "ops/hog/scoring.glsl"

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    vks_hog_windows windows = find_windows(directory, group);
    PREPARE_REPORTS
    uint place = group * gl_WorkGroupSize.x + LANE;
    uvec2 corner = uvec2(place % windows.columns * step_x, place / windows.columns * RUN);
    uint pitch = windows.band_columns, last_row = windows.band_rows - 1;

    // Adding up each block column first keeps the rounding of a long descriptor small.
    float totals[RUN];
    [[unroll]] for (uint i = 0; i < RUN; i++)
        totals[i] = 0;
    [[dont_unroll]] for (uint column = 0; column < planes * window_columns; column++) {
        uint top = ITEM * work_size + windows.features + corner.x + column % window_columns +
                   column / window_columns * windows.band_rows * pitch;
        [[unroll]] for (uint i = 0; i < RUN; i++)
            sums[i] = 0;
        [[unroll]] for (uint row = 0; row + 1 < RUN; row++)
            recent[row + 1] = LOAD(features, top + min(corner.y + row, last_row) * pitch);
        [[dont_unroll]] for (uint row = 0; row < window_rows; row++) {
            push_feature(LOAD(features, top + min(corner.y + row + RUN - 1, last_row) * pitch));
            add_products(LOAD(weights, column * window_rows + row));
        }
        [[unroll]] for (uint i = 0; i < RUN; i++)
            totals[i] += sums[i];
    }
    [[unroll]] for (uint i = 0; i < RUN; i++)
        if (WANTED(totals[i]))
            report(windows, corner + uvec2(0, i), totals[i]);
}
