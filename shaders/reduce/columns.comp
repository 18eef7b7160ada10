#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// A workgroup reduces the columns of a band of rows, 8 quads wide, with 16 lanes for each quad.
#include "reduce/partial.glsl"

#define PUSH uint groups_across, band_rows;
#include "reduce/walk.glsl"

layout(std430, binding = 2) writeonly buffer Partials { uvec4 partials[]; };

// The states of all lanes. Those of floats take two places.
shared uvec2 halves[16 * 128];

void main() {
    uint band = GROUP / groups_across, top = band * band_rows;
    if (top >= height)
        return;
    uint quad = GROUP % groups_across * 8 + LANE % 8;
    walk(uvec2(quad, top + LANE / 8), uvec2(0, 16), min(top + band_rows, height));
    EACH_SLOT {
        halves[slot * 128 + LANE] = states[slot].xy;
        if (FLOAT)
            halves[(slot + 4) * 128 + LANE] = states[slot].zw;
    }
    barrier();

    uint slot = LANE / 8, element = quad * SLOTS + slot;
    if (slot >= SLOTS || element >= width * channels)
        return;
    uvec4 column = nothing();
    for (uint row = 0; row < 16; row++) {
        uint at = slot * 128 + row * 8 + LANE % 8;
        uvec4 state = uvec4(halves[at], FLOAT ? halves[at + 4 * 128] : uvec2(0));
        column =
            merge(column, to_partial(state, (top + row) * width + element / channels, 16 * width));
    }
    partials[band * width * channels + element] = column;
}
