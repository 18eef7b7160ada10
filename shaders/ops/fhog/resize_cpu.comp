#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// resize.comp for a software device: one level, with no shared memory. A lane takes a few columns,
// so that it loads each row's tap once for all of them.
#define TEXELS
#include "ops/fhog/blend.glsl"

layout(local_size_x_id = 4) in;
layout(constant_id = 5) const uint TILE_COLUMNS = 32;

const uint COLUMNS = TILE_COLUMNS / gl_WorkGroupSize.x;

void main() {
    if (GROUP >= groups)
        return;
    vks_fhog_ring source = load_ring(source_ring), target = load_ring(levels + 1);
    vks_fhog_resize resize = load_resize(levels);
    vks_fhog_span columns = load_span(column_spans + GROUP % tiles_across);
    vks_fhog_span rows = load_span(row_spans + GROUP / tiles_across);
    uint first = columns.begin + LANE * COLUMNS;
    vks_fhog_tap taps[COLUMNS];
    EACH(i, COLUMNS)
        taps[i] = load_tap(resize.column_taps + min(first + i, resize.width - 1));
    // A row of the pyramid has room for a lane's last columns, even past the level's edge.
    uint end = first < columns.end ? rows.end : 0;
    [[dont_unroll]] for (uint y = rows.begin; y < end; y++) {
        vks_fhog_tap row = load_tap(resize.row_taps + y);
        uint at = ITEM * pyramid_size + row_in(target, y) + first;
        EACH(i, COLUMNS)
            pyramid[at + i] = blend_from_source(source, taps[i], row);
    }
}
