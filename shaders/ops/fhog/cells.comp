#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// From pixels to each cell's histogram, for many levels in one dispatch. A lane marches down a
// column of pixels, and adds its votes to its own column of shared memory. After each row of
// patches, the lanes add up the row of cells that it completed.
#include "ops/fhog/votes.glsl"

const uint LANES = gl_WorkGroupSize.x;
const uint COLUMNS = LANES / CELL - 1;          // Of cells. They take one patch more.
const uint TURNS = (BINS + CELL - 1) / CELL;    // A patch's lanes share the bins of a cell.
const uint HALF = BINS * LANES;

// Even rows of cells are in the first half, and odd ones in the second.
shared float votes[2 * HALF];

void clear_votes(uint row) {
    EACH(bin, BINS)
        votes[row % 2 * HALF + bin * LANES + LANE] = 0;
}

int x;
uint column;      // The address of x, or of the nearest pixel that votes.
vec3 above, here; // Carried from row to row.

vec3 load_pixel(int y, int step) {
    return biased_channels(read_pixel(pixel_row(y) + column + step * NEXT_COLUMN));
}

void vote_rows(uint patch_row, uint first) {
    int y = patch_start(patch_row) + int(first);
    uint lower = patch_row % 2 * HALF + LANE, upper = (patch_row + 1) % 2 * HALF + LANE;
    EACH(i, AT_ONCE) {
        vec3 below = load_pixel(y + int(i) + 1, 0);
        vec3 dx = load_pixel(y + int(i), 1) - load_pixel(y + int(i), -1);
        vec2 gradient = strongest_gradient(dx, below - above, tie_breaks(x));
        float size = length(gradient) * (counts(x, band.last_x) * counts(y + int(i), band.last_y));
        uint slot = bin_of(gradient) * LANES;
        float share = later_share(first + i);
        vec2 sums = vec2(votes[upper + slot], votes[lower + slot]) + size * vec2(1 - share, share);
        votes[upper + slot] = sums.x;
        votes[lower + slot] = sums.y;
        above = here;
        here = below;
    }
}

// Each lane of a patch starts at another of its pixels, which keeps them in different banks.
void finish_cells(uint row) {
    uint cell = LANE / CELL, first_bin = LANE % CELL;
    if (cell >= COLUMNS || first_column + cell >= band.columns)
        return;
    float sums[TURNS];
    EACH(turn, TURNS)
        sums[turn] = 0;
    [[dont_unroll]] for (uint first = 0; first < CELL; first += AT_ONCE) {
        EACH(i, AT_ONCE) {
            uint pixel = (first_bin + first + i) % CELL;
            float share = later_share(pixel);
            EACH(turn, TURNS) {
                uint bin = min(first_bin + turn * CELL, BINS - 1);
                uint at = row % 2 * HALF + bin * LANES + cell * CELL + pixel;
                sums[turn] += votes[at] * share;
                sums[turn] += votes[at + CELL] * (1 - share);
            }
        }
    }
    EACH(turn, TURNS)
        if (first_bin + turn * CELL < BINS)
            store_bin(first_column + cell, row, first_bin + turn * CELL, sums[turn]);
}

void main() {
    if (GROUP >= groups)
        return;
    find_strip(COLUMNS);
    x = patch_start(first_column) + int(LANE);
    column = clamp(x, 1, int(band.last_x)) * NEXT_COLUMN;
    above = load_pixel(patch_start(first_row) - 1, 0);
    here = load_pixel(patch_start(first_row), 0);
    clear_votes(first_row + 1);
    [[dont_unroll]] for (uint row = first_row; row <= end_row; row++) {
        clear_votes(row);
        [[dont_unroll]] for (uint first = 0; first < CELL; first += AT_ONCE)
            vote_rows(row, first);
        if (row > first_row) {
            barrier();
            finish_cells(row - 1);
            barrier();
        }
    }
}
