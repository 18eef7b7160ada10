#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// From the frame to the network's input. A workgroup samples 8 x 4 cells of one crop into
// shared memory, with a border for the gradients. Each of 128 lanes then takes a row of one cell.
#include "passes/refine/crop.glsl"

const uint WIDTH = 34, HEIGHT = 18, PITCH = 35;

shared uvec4 addresses[WIDTH + HEIGHT], weights[WIDTH + HEIGHT]; // Of the columns, then the rows.
// First the pixels, then the rows' sums. An H100 fits more workgroups than with two arrays.
shared float pixels[3][HEIGHT * PITCH];
#define ROW_SUM(value, row) pixels[(value) / 4][(value) % 4 * 152 + (row)]
shared uint tap_count; // 0 if there is no box.

vec3 pixel_at(uint at) {
    return vec3(pixels[0][at], pixels[1][at], pixels[2][at]);
}

void share_taps(uint box, uvec2 corner) {
    ivec4 rect;
    bool found = find_rect(box, rect);
    if (LANE == 0)
        tap_count = !found ? 0 : needs_four_taps(rect) ? 4 : 3;
    if (!found)
        return;
    bool down = LANE >= WIDTH;
    Taps taps = taps_along(down, rect, down ? 4 * corner.y + LANE - WIDTH : 4 * corner.x + LANE);
    addresses[LANE] = taps.addresses;
    weights[LANE] = taps.weights;
}

void sample_tile(const uint taps) {
    [[dont_unroll]] for (uint place = LANE; place < WIDTH * HEIGHT; place += gl_WorkGroupSize.x) {
        uint x = place % WIDTH, y = place / WIDTH;
        vec3 pixel = sample_crop(Taps(addresses[x], weights[x]),
                                 Taps(addresses[WIDTH + y], weights[WIDTH + y]), taps);
        [[unroll]] for (uint c = 0; c < 3; c++)
            pixels[c][y * PITCH + x] = pixel[c];
    }
}

void share_row(Cell sums, uint row) {
    mat3x4 values = mat3x4(sums.low_bins, sums.high_bins, vec4(sums.colour, 0));
    [[unroll]] for (uint i = 0; i < 11; i++)
        ROW_SUM(i, row) = values[i / 4][i % 4];
}

Cell add_rows(uint cell) {
    mat3x4 values = mat3x4(0);
    [[dont_unroll]] for (uint row = 0; row < 4; row++)
        [[unroll]] for (uint i = 0; i < 11; i++)
            values[i / 4][i % 4] += ROW_SUM(i, 40 * row + cell);
    return Cell(values[0], values[1], values[2].rgb);
}

void main() {
    uint tiles_across = COLUMNS / 8, tiles = tiles_across * (ROWS / 4), box = GROUP / tiles;
    uvec2 corner = uvec2(GROUP % tiles_across * 8, GROUP % tiles / tiles_across * 4);
    share_survivors();
    barrier();
    if (LANE < WIDTH + HEIGHT)
        share_taps(box, corner);
    barrier();
    if (tap_count == 0)
        return;
    if (tap_count == 3)
        sample_tile(3);
    else
        sample_tile(4);
    barrier();

    Cell cell = Cell(vec4(0), vec4(0), vec3(0));
    if (LANE < 128)
        [[dont_unroll]] for (uint i = 0; i < 4; i++) {
            uint at = (LANE / 8 + 1) * PITCH + LANE % 8 * 4 + 1 + i;
            vote(pixel_at(at), pixel_at(at + 1) - pixel_at(at - 1),
                 pixel_at(at + PITCH) - pixel_at(at - PITCH), cell);
        }
    barrier();
    if (LANE < 128)
        share_row(cell, LANE / 8 % 4 * 40 + LANE / 32 * 8 + LANE % 8);
    barrier();
    if (LANE >= 32)
        return;
    cell = add_rows(LANE);
    [[unroll]] for (uint plane = 0; plane < 3; plane++)
        store_plane(box, plane, corner + uvec2(LANE % 8, LANE / 8), plane_of(cell, plane));
}
