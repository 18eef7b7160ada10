#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// cells.comp for a software device, where shared memory and barriers cost more than arithmetic. A lane
// marches down one column of a crop's cells on its own, and so samples each pixel 1.5 times.
#define TEXELS
#include "passes/refine/crop.glsl"

void main() {
    uint index = GROUP * gl_WorkGroupSize.x + LANE, box = index / COLUMNS, column = index % COLUMNS;
    share_survivors();
    barrier();
    ivec4 rect;
    if (!find_rect(box, rect))
        return;
    Taps across[6];
    vec3 above[6], here[6], below[6];
    [[unroll]] for (uint x = 0; x < 6; x++) {
        across[x] = taps_along(false, rect, 4 * column + x);
        above[x] = here[x] = vec3(0);
    }
    Cell cell = Cell(vec4(0), vec4(0), vec3(0));
    [[dont_unroll]] for (uint y = 0; y < 4 * ROWS + 2; y++) {
        Taps down = taps_along(true, rect, y);
        if (needs_four_taps(rect))
            [[unroll]] for (uint x = 0; x < 6; x++)
                below[x] = sample_crop(across[x], down, 4);
        else
            [[unroll]] for (uint x = 0; x < 6; x++)
                below[x] = sample_crop(across[x], down, 3);
        [[unroll]] for (uint x = 1; x < 5; x++)
            vote(here[x], here[x + 1] - here[x - 1], below[x] - above[x], cell);
        above = here;
        here = below;
        // The votes of the first two rows only filled the registers.
        if (y % 4 != 1)
            continue;
        if (y > 1)
            [[unroll]] for (uint plane = 0; plane < 3; plane++)
                store_plane(box, plane, uvec2(column, y / 4 - 1), plane_of(cell, plane));
        cell = Cell(vec4(0), vec4(0), vec3(0));
    }
}
