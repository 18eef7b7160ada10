// What the two kernels for histograms share. A pixel votes for the four cells whose centres are
// around it. A patch is the CELL x CELL pixels that vote for the same four: patch n of a row lies
// between the centres of cells n - 1 and n.
#include "ops/fhog/source.glsl"

layout(local_size_x_id = 4) in;
layout(constant_id = 5) const uint CELL = 8;
layout(constant_id = 6) const uint AT_ONCE = 8; // The unrolled pixels. It divides CELL.

layout(std430, binding = 2) writeonly buffer Cells { float cells[]; };

layout(push_constant) uniform vks_fhog_cells_push {
    uint groups, directory, source_size, cells_size, last_quad;
};

struct vks_fhog_cells {
    uint last_x, last_y, columns, first_row;
    uint end_row, strip_rows, unused_0, unused_1;
};

// The record is followed by the rings of the pixels and of the cells.
vks_fhog_cells band;
vks_fhog_ring pixel_ring, cell_ring;
uint first_column, first_row, end_row; // Of the cells that this workgroup writes.

void find_strip(uint columns_per_group) {
    vks_fhog_entry entry = load_entry(directory + GROUP);
    uvec4 first = TABLE(entry.record), second = TABLE(entry.record + 1);
    band = vks_fhog_cells(FIELDS(first), FIELDS(second));
    pixel_ring = load_ring(entry.record + 2);
    cell_ring = load_ring(entry.record + 3);
    pixel_ring.first += ITEM * source_size;
    cell_ring.first += ITEM * cells_size;
    first_column = entry.across * columns_per_group;
    first_row = band.first_row + entry.down * band.strip_rows;
    end_row = min(first_row + band.strip_rows, band.end_row);
}

// The first pixel of a patch along either axis.
int patch_start(uint index) {
    return int(index * CELL) - int(CELL - CELL / 2);
}

// The share of a patch's pixel that goes to the later cell.
float later_share(uint pixel) {
    return (float(pixel) + (CELL % 2 == 0 ? 0.5 : 0.0)) / float(CELL);
}

uint pixel_row(int y) {
    return row_in(pixel_ring, clamp(y, 0, int(band.last_y) + 1));
}

// 1 if a pixel votes, and else 0.
float counts(int position, uint last) {
    return uint(position - 1) < last ? 1 : 0;
}

// Fractions that settle a tie between channels. dlib prefers blue, but red in the columns that are
// left over after its groups of eight.
vec3 tie_breaks(int x) {
    bool last_channel_wins = (x <= int(band.last_x / 8 * 8)) != BLUE_FIRST;
    return last_channel_wins ? vec3(0, 0.25, 0.5) : vec3(0.5, 0.25, 0);
}

// All these numbers are exact in a float.
vec2 strongest_gradient(vec3 dx, vec3 dy, vec3 ties) {
    if (ONE_CHANNEL)
        return vec2(dx.x, dy.x);
    vec3 squares = dx * dx + (dy * dy + ties);
    vec2 best = mix(vec2(dx.x, dy.x), vec2(dx.y, dy.y), bvec2(squares.y > squares.x));
    return mix(best, vec2(dx.z, dy.z), bvec2(squares.z > max(squares.x, squares.y)));
}

// The nearest of 18 directions, as dlib's table of four digits chooses it. Each slope is the border
// between two of them. No gradient of 8-bit pixels comes within a float's rounding of one.
uint bin_of(vec2 gradient) {
    const vec4 borders = vec4(3420, 3008, 2232, 1188) / vec4(603, 1737, 2660, 3264);
    uvec4 passed = uvec4(greaterThan(abs(gradient.y) * borders, vec4(abs(gradient.x))));
    uint steps = passed.x + passed.y + passed.z + passed.w;
    bool up = gradient.y < 0, mirrored = (up ? -gradient.x : gradient.x) < 0;
    uint bin = (mirrored ? 9 - steps : steps) + (up ? 9 : 0);
    return bin == BINS ? 0 : bin;
}

void store_bin(uint column, uint row, uint bin, float sum) {
    cells[4 * (row_in(cell_ring, row) + column * CELL_QUADS) + bin] = FINISHED(sum);
}
