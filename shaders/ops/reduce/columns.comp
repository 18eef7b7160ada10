#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// A workgroup reduces the columns of a slab of rows, 8 quads wide, with 16 lanes for each quad.

layout(push_constant) uniform vks_reduce_columns_push {
    uint width, height, source_stride, mask_stride, row_quads;
    uint groups_across, slab_rows;
};

#define STATES SLOTS
#include "common/masked.glsl"
#include "ops/reduce/partial.glsl"
#include "ops/reduce/walk.glsl"

layout(std430, binding = 2) writeonly buffer Partials { uvec4 partials[]; };

// The states of all lanes. Those of floats take two places.
shared uvec2 halves[16 * 128];

void main() {
    uint slab = GROUP / groups_across, top = slab * slab_rows;
    if (top >= height)
        return;
    uint quad = GROUP % groups_across * 8 + LANE % 8;
    uint start = top + LANE / 8, end = quad < row_quads ? min(top + slab_rows, height) : 0;
    // The slots past a row's end are dropped below, so its last quad may reach into later rows.
    uint whole_end = quad < whole_quads() ? height : height - min(15 / source_stride + 1, height);
    walk(uvec2(quad, start), uvec2(0, 16), steps_before(min(end, whole_end), start, 16),
         steps_before(end, start, 16));
    EACH(slot, SLOTS) {
        halves[slot * 128 + LANE] = states[slot].xy;
        if (FLOATS)
            halves[(slot + 4) * 128 + LANE] = states[slot].zw;
    }
    barrier();

    uint slot = LANE / 8, element = quad * SLOTS + slot;
    if (slot >= SLOTS || element >= width * CHANNELS)
        return;
    uvec4 column = nothing();
    for (uint row = 0; row < 16; row++) {
        uint at = slot * 128 + row * 8 + LANE % 8;
        uvec4 state = uvec4(halves[at], FLOATS ? halves[at + 4 * 128] : uvec2(0));
        uint first = (top + row) * width * CHANNELS + element;
        column = merge(column, to_partial(state, first, 16 * width));
    }
    partials[slab * width * CHANNELS + element] = column;
}
