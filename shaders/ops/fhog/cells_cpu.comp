#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// cells.comp for a software device, where indexing memory by a bin costs more than comparing with
// every bin. A lane marches down a column of whole patches. Once for each, it passes half of its
// sums to its neighbour.
#define TEXELS
#include "ops/fhog/votes.glsl"

const uint LANES = gl_WorkGroupSize.x;

shared float passed[LANES][BINS];

// For the cells on the upper left, upper right, lower left and lower right.
vec4 sums[BINS];

vec3 load_pixel(uint row, int x) {
    return biased_channels(read_pixel(row + clamp(x, 0, int(band.last_x) + 1)));
}

// Marches down AT_ONCE columns of a patch.
void vote_columns(uint patch_row, uint first) {
    int x = patch_start(first_column + LANE) + int(first), y = patch_start(patch_row);
    vec3 above[AT_ONCE], here[AT_ONCE + 2];
    EACH(i, AT_ONCE) {
        above[i] = load_pixel(pixel_row(y - 1), x + int(i));
        here[i + 1] = load_pixel(pixel_row(y), x + int(i));
    }
    [[dont_unroll]] for (uint j = 0; j < CELL; j++, y++) {
        here[0] = load_pixel(pixel_row(y), x - 1);
        here[AT_ONCE + 1] = load_pixel(pixel_row(y), x + int(AT_ONCE));
        vec3 below[AT_ONCE];
        uint bins[AT_ONCE];
        vec2 sizes[AT_ONCE];
        EACH(i, AT_ONCE) {
            below[i] = load_pixel(pixel_row(y + 1), x + int(i));
            vec2 gradient = strongest_gradient(here[i + 2] - here[i], below[i] - above[i],
                                               tie_breaks(x + int(i)));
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
        EACH(i, AT_ONCE) {
            above[i] = here[i + 1];
            here[i + 1] = below[i];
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
