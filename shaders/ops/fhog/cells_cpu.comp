#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// cells.comp for a software device, where indexing memory by a bin costs more than comparing with
// every bin. A lane marches down a column of whole patches. Once for each, it passes half of its
// sums to its neighbour.
#define TEXELS
#include "ops/fhog/votes.glsl"
#include "ops/fhog/runs.glsl"

const uint LANES = gl_WorkGroupSize.x;

shared float passed[LANES][BINS];

// For the cells on the upper left, upper right, lower left and lower right.
vec4 sums[BINS];

const uint WIDE = AT_ONCE + 2, RUN_QUADS = (WIDE + 6) / 4;

// The columns from x - 1. Those outside the level are anything, and never count.
void load_row(int x, int y, out uint pixels[WIDE]) {
    uint start = pixel_row(y) + x - 1, run[4 * RUN_QUADS];
    LOAD_RUN(run, start, RUN_QUADS)
    SHIFT_RUN(run, start, 2, WIDE + 1)
    SHIFT_RUN(run, start, 1, WIDE)
    EACH(i, WIDE)
        pixels[i] = run[i];
}

// Marches down AT_ONCE columns of a patch.
void vote_columns(uint patch_row, uint first) {
    int x = patch_start(first_column + LANE) + int(first), y = patch_start(patch_row);
    uint above[WIDE], here[WIDE], below[WIDE];
    load_row(x, y - 1, above);
    load_row(x, y, here);
    [[dont_unroll]] for (uint j = 0; j < CELL; j++, y++) {
        load_row(x, y + 1, below);
        uint bins[AT_ONCE];
        vec2 sizes[AT_ONCE];
        EACH(i, AT_ONCE) {
            vec3 dx = biased_channels(here[i + 2]) - biased_channels(here[i]);
            vec3 dy = biased_channels(below[i + 1]) - biased_channels(above[i + 1]);
            vec2 gradient = strongest_gradient(dx, dy, tie_breaks(x + int(i)));
            float share = later_share(first + i);
            bins[i] = bin_of(gradient);
            sizes[i] = length(gradient) * counts(x + int(i), band.last_x) * vec2(1 - share, share);
        }
        vec2 shares = vec2(1 - later_share(j), later_share(j)) * counts(y, band.last_y);
        EACH(bin, BINS) {
            vec2 row = vec2(0);
            EACH(i, AT_ONCE)
                row += mix(vec2(0), sizes[i], bvec2(bins[i] == bin));
            sums[bin] += row.xyxy * shares.xxyy;
        }
        EACH(i, WIDE) {
            above[i] = here[i];
            here[i] = below[i];
        }
    }
}

void main() {
    if (GROUP >= groups)
        return;
    find_strip(LANES - 1);
    EACH(bin, BINS)
        sums[bin] = vec4(0);
    [[dont_unroll]] for (uint row = first_row; row <= end_row; row++) {
        EACH(bin, BINS)
            sums[bin] = vec4(sums[bin].zw, 0, 0);
        [[dont_unroll]] for (uint first = 0; first < CELL; first += AT_ONCE)
            vote_columns(row, first);
        EACH(bin, BINS)
            passed[LANE][bin] = sums[bin].x;
        barrier();
        if (row > first_row && LANE + 1 < LANES && first_column + LANE < band.columns)
            EACH(bin, BINS)
                store_bin(first_column + LANE, row - 1, bin, sums[bin].y + passed[LANE + 1][bin]);
        barrier();
    }
}
