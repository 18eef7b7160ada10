#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// resize.comp for a software device: one level, with no shared memory. A lane takes up to eight
// columns. They need at most 13 pixels of a row, and so 16 from the start of a four.
#define TEXELS
#include "ops/fhog/blend.glsl"
#include "ops/fhog/runs.glsl"

layout(local_size_x_id = 4) in;
layout(constant_id = 5) const uint TILE_COLUMNS = 64;

const uint COLUMNS = TILE_COLUMNS / gl_WorkGroupSize.x;

vks_fhog_tap taps[COLUMNS];
uint leftmost;

// Each column's two pixels in a row.
void load_pairs(uint row, out uvec2 pairs[COLUMNS]) {
    uint start = ITEM * source_size + row + leftmost, run[17];
    LOAD_RUN(run, start, 4)
    run[16] = 0;
    EACH(column, COLUMNS) {
        uint index = start % 4 + taps[column].first - leftmost, rest[17] = run;
        SHIFT_RUN(rest, index, 8, 9)
        SHIFT_RUN(rest, index, 4, 5)
        SHIFT_RUN(rest, index, 2, 3)
        SHIFT_RUN(rest, index, 1, 2)
        pairs[column] = uvec2(rest[0], mix(rest[1], rest[0], taps[column].first == taps[column].second));
    }
}

void main() {
    if (GROUP >= groups)
        return;
    vks_fhog_ring source = load_ring(source_ring), target = load_ring(levels + 1);
    vks_fhog_resize resize = load_resize(levels);
    vks_fhog_span columns = load_span(column_spans + GROUP % tiles_across);
    vks_fhog_span rows = load_span(row_spans + GROUP / tiles_across);
    uint first = columns.begin + LANE * COLUMNS;
    leftmost = ~0u;
    EACH(i, COLUMNS) {
        taps[i] = load_tap(resize.column_taps + min(first + i, resize.width - 1));
        leftmost = min(leftmost, taps[i].first);
    }
    // A row of the pyramid has room for a lane's last columns, even past the level's edge.
    uint end = first < columns.end ? rows.end : 0;
    [[dont_unroll]] for (uint y = rows.begin; y < end; y++) {
        vks_fhog_tap row = load_tap(resize.row_taps + y);
        uint at = ITEM * pyramid_size + row_in(target, y) + first;
        uvec2 upper[COLUMNS], lower[COLUMNS];
        load_pairs(row_in(source, row.first), upper);
        load_pairs(row_in(source, row.second), lower);
        EACH(i, COLUMNS)
            pyramid[at + i] = FINISHED(blend(uvec4(upper[i], lower[i]), taps[i], row));
    }
}
