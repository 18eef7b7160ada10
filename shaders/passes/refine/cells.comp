#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// From the frame to the network's input. A workgroup of 128 lanes samples 8 x 4 cells of one crop into
// shared memory, with a border for the gradients. Each lane then takes a row of one cell.
#include "passes/refine/crop.glsl"

const uint WIDTH = 34, HEIGHT = 18, PITCH = 35;

shared uvec4 addresses[WIDTH + HEIGHT], weights[WIDTH + HEIGHT]; // Of the columns, then the rows.
shared float pixels[3][HEIGHT * PITCH];
shared vec4 row_sums[3][128];

vec3 pixel_at(uint at) {
    return vec3(pixels[0][at], pixels[1][at], pixels[2][at]);
}

void sample_tile() {
    [[unroll]] for (uint first = 0; first < WIDTH * HEIGHT; first += 128) {
        uint place = min(first + LANE, WIDTH * HEIGHT - 1), x = place % WIDTH, y = place / WIDTH;
        vec3 pixel = sample_crop(Taps(addresses[x], weights[x]),
                                 Taps(addresses[WIDTH + y], weights[WIDTH + y]));
        if (first + LANE == place)
            [[unroll]] for (uint c = 0; c < 3; c++)
                pixels[c][y * PITCH + x] = pixel[c];
    }
}

void main() {
    uint tiles_across = columns / 8, tiles = tiles_across * (rows / 4), box = GROUP / tiles;
    uvec2 corner = uvec2(GROUP % tiles_across * 8, GROUP % tiles / tiles_across * 4);
    ivec4 rect;
    if (!find_rect(box, rect))
        return;
    if (LANE < WIDTH + HEIGHT) {
        Taps taps = LANE < WIDTH ? column_taps(rect, 4 * corner.x + LANE)
                                 : row_taps(rect, 4 * corner.y + LANE - WIDTH);
        addresses[LANE] = taps.addresses;
        weights[LANE] = taps.weights;
    }
    barrier();
    sample_tile();
    barrier();

    Cell cell = Cell(vec4(0), vec4(0), vec3(0));
    [[unroll]] for (uint i = 0; i < 4; i++) {
        uint at = (LANE / 8 + 1) * PITCH + LANE % 8 * 4 + 1 + i;
        vote(pixel_at(at), pixel_at(at + 1) - pixel_at(at - 1),
             pixel_at(at + PITCH) - pixel_at(at - PITCH), cell);
    }
    row_sums[0][LANE] = cell.low_bins;
    row_sums[1][LANE] = cell.high_bins;
    row_sums[2][LANE] = vec4(cell.colour, 0);
    barrier();

    if (LANE >= 3 * 32)
        return;
    uvec2 own = uvec2(LANE % 8, LANE / 8 % 4);
    cell = Cell(vec4(0), vec4(0), vec3(0));
    [[unroll]] for (uint i = 0; i < 4; i++) {
        uint at = (4 * own.y + i) * 8 + own.x;
        cell.low_bins += row_sums[0][at];
        cell.high_bins += row_sums[1][at];
        cell.colour += row_sums[2][at].rgb;
    }
    store_plane(box, LANE / 32, corner + own, plane_of(cell, LANE / 32));
}
