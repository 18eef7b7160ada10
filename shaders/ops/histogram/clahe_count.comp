#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// The histogram of some rows of a tile. The last tiles may reach into a mirrored border.
#include "common/border.glsl"
#include "common/image.glsl"
#include "ops/histogram/clahe.glsl"

const uint CHANNELS = 1;
#include "ops/histogram/counters.glsl"

IMAGE_INPUT(source, 0)
layout(std430, binding = 1) writeonly buffer Histograms { uint histograms[]; };

uint mirror(uint at, uint size) {
    return border_position(int(at), int(size), BORDER_REFLECT_101);
}

// Up to 16 pixels from x.
void count_quad(uint row, uint x, uint end) {
    if (x + 16 <= min(end, width)) {
        uvec4 quad = source_quad(row + x);
        [[unroll]] for (uint i = 0; i < 16; i++) count(byte_of(quad[i / 4], i % 4), own_column(0));
    } else {
        for (uint at = x; at < min(end, x + 16); at++)
            count(source_u8(row + mirror(at, width)), own_column(0));
    }
}

void main() {
    uint tile = GROUP / pieces, first_row = GROUP % pieces * piece_rows;
    if (tile >= tiles_across * tiles_down)
        return;
    uint left = tile % tiles_across * tile_width;
    uint top = tile / tiles_across * tile_height + first_row;
    uint row_quads = (tile_width + 15) / 16;
    uint quads = row_quads * min(piece_rows, tile_height - first_row);
    clear_counters(256);
    for (uint i = LANE; i < quads; i += LANES)
        count_quad(mirror(top + i / row_quads, height) * source_stride, left + i % row_quads * 16,
                   left + tile_width);
    barrier();
    for (uint cell = LANE; cell < 256; cell += LANES)
        histograms[GROUP * 256 + cell] = total_of(cell, 0);
}
