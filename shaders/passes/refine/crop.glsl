// What the two kernels that describe crops share: the crop's pixels, and their votes. Positions and
// blends are whole numbers, so every device sees the same crop.

layout(local_size_x_id = 2) in;
layout(constant_id = 3) const uint SURVIVOR_QUADS = 8;
layout(constant_id = 4) const uint COLUMNS = 16; // Of cells.
layout(constant_id = 5) const uint ROWS = 32;

layout(push_constant) uniform vks_refine_cells_push {
    uint hits_size, ranked, survivors, most_boxes;
    // Addresses in the frame count whole pixels, or bytes if it is UNALIGNED.
    uint frame_size, first_pixel, row_stride, pixel_stride;
    int area_width, area_height;
    int of_width, of_height, step_factor;
    uint maps_size, mirrored;
};

#include "passes/refine/proposals.glsl"
#include "passes/refine/survivors.glsl"
#include "passes/frame/pixel.glsl"

// For each box: two planes of bins, and one of their sum, the brightness and two colours.
layout(std430, binding = 2) writeonly buffer Maps { vec4 maps[]; };

// The four pixels along one axis that two bilinear samples read, and their weights, which sum to 256.
// If the samples are at most a pixel apart, they share one, and the fourth weight is 0.
struct Taps {
    uvec4 addresses, weights;
};

// `place` counts from the pixel before the crop, of `count` with the border. Positions have 14
// fractional bits, of which the weights keep 7.
Taps find_taps(int start, int size, int step, uint place, uint count, int side, uint stride) {
    ivec2 half_steps = 4 * int(place) - 2 * int(count) + ivec2(1, 3);
    ivec2 positions = ((2 * start + size - 1) << 13) + (step * half_steps >> 1);
    uvec2 shares = uvec2(positions >> 7 & 127);
    ivec2 first = positions >> 14;
    ivec4 pixels = first.xxyy + ivec4(0, 1, 0, 1);
    uvec4 weights = uvec4(128 - shares, shares).xzyw;
    if (first.y <= first.x + 1) {
        pixels = first.x + ivec4(0, 1, 2, 2);
        weights = uvec4(weights.xy, 0, 0) + (first.y == first.x ? uvec4(weights.zw, 0, 0) : uvec4(0, weights.zw, 0));
    }
    return Taps(uvec4(clamp(pixels, 0, side - 1)) * stride, weights);
}

// The bound keeps the positions of the largest crop within 32 bits.
int step_of(ivec4 rect) {
    return min(fitted_height(rect, of_width, of_height) * step_factor, 1 << 22);
}

bool needs_four_taps(ivec4 rect) {
    return step_of(rect) > 1 << 14;
}

// The taps of a row if `down`, and otherwise of a column.
Taps taps_along(bool down, ivec4 rect, uint place) {
    place = mirrored != 0 && !down ? 4 * COLUMNS + 1 - place : place;
    Taps taps = find_taps(down ? rect.y : rect.x, down ? rect.w : rect.z, step_of(rect), place,
                          4 * (down ? ROWS : COLUMNS) + 2, down ? area_height : area_width,
                          down ? row_stride : pixel_stride);
    taps.addresses += down ? ITEM * frame_size + first_pixel : 0;
    return taps;
}

// The square roots of red, green and blue, from 1/16 to 1.
vec3 sample_crop(Taps across, Taps down, const uint taps) {
    uvec3 sums = uvec3(0);
    [[unroll]] for (uint y = 0; y < 4; y++) if (y < taps) {
        // The outer channels share a word, 16 bits each. Taking them from the sum of whole words leaves
        // the middle one.
        uint outer = 0, whole = 0;
        [[unroll]] for (uint x = 0; x < 4; x++) if (x < taps) {
            uint pixel = read_pixel(down.addresses[y] + across.addresses[x]);
            outer += (pixel & 0xff00ffu) * across.weights[x];
            whole += pixel * across.weights[x];
        }
        sums += uvec3(outer & 0xffff, whole - outer >> 8 & 0xffff, outer >> 16) * down.weights[y];
    }
#ifdef GREY
    sums = sums.xxx;
#endif
    vec3 roots = sqrt(vec3(sums + 65536) / 16777216);
    return mix(roots, roots.bgr, bvec3(BLUE_FIRST));
}

// Sums over pixels.
struct Cell {
    vec4 low_bins, high_bins;
    vec3 colour;
};

// The three colours' gradients are added as vectors of doubled angle (Di Zenzo, 1986). Unlike the
// choice of the strongest colour, that never jumps with the last bit of a pixel. The angle is measured
// along a diamond, from 0 to 8, which needs no arctangent.
void vote(vec3 centre, vec3 dx, vec3 dy, inout Cell cell) {
    float a = dot(dx, dx) - dot(dy, dy), b = 2 * dot(dx, dy);
    float magnitude = sqrt(sqrt(a * a + b * b));
    float turn = 2 + 2 * a / (abs(a) + abs(b) + 1e-12), position = b < 0 ? 4 + turn : 4 - turn;
    vec4 low = abs(position - vec4(0, 1, 2, 3));
    low.x = min(low.x, 8 - position);
    cell.low_bins += magnitude * clamp(1 - low, 0, 1);
    cell.high_bins += magnitude * clamp(1 - abs(position - vec4(4, 5, 6, 7)), 0, 1);
    cell.colour += centre;
}

// The gains bring all channels to about one size.
vec4 plane_of(Cell cell, uint plane) {
    vec3 colour = cell.colour / 16;
    float grey = (colour.r + colour.g + colour.b) / 3;
    vec4 rest = vec4(0.25 * dot(cell.low_bins + cell.high_bins, vec4(1)), 2 * (grey - 0.6),
                     6 * (colour.r - colour.g), 6 * (grey - colour.b));
    return plane == 2 ? rest : 0.75 * (plane == 0 ? cell.low_bins : cell.high_bins);
}

void store_plane(uint box, uint plane, uvec2 cell, vec4 values) {
    maps[ITEM * maps_size + ((3 * box + plane) * ROWS + cell.y) * COLUMNS + cell.x] = values;
}

// Returns false if there is no such box. The first lane of the pass also counts the boxes.
bool find_rect(uint box, out ivec4 rect) {
    uint total, rank = find_survivor(box, total);
    if (GROUP == 0 && LANE == 0)
        HITS(CANDIDATE_COUNT) = min(total, most_boxes);
    if (rank == NO_SURVIVOR || box >= most_boxes)
        return false;
    rect = load_proposal(ranked, rank).rect;
    return true;
}
