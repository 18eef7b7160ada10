#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// blocks.comp for a software device, where shared memory and barriers cost more than arithmetic. A
// lane marches down a strip of whole blocks on its own, and so resizes each pixel about three
// times.
#define TEXELS
#include "ops/hog/votes.glsl"

// The block that ends in the 8 pixel rows at hand, and the one that starts in them.
vec4 upper[BINS], lower[BINS];

// The first two of the 18 steps only load the neighbours that a gradient needs, so they weigh 0.
vec4 column_weights(uint step) {
    uint x = step - 2;
    return vec2(x < 12 ? first_cell[min(x, 11)] : 0, x - 4 < 12 ? second_cell[min(x - 4, 11)] : 0)
        .xxyy;
}

void add_cell_row(uint column_taps, uint row_taps) {
    uint taps[10];
    Pixel left[10], centre[10], right[10];
    [[unroll]] for (uint y = 0; y < 10; y++) {
        taps[y] = TABLE(row_taps + y);
        left[y] = centre[y] = Pixel(0);
    }
    bool red_wins_ties = false;
    [[dont_unroll]] for (uint step = 0; step < 18; step++) {
        Column column = load_column(column_taps + step);
        [[unroll]] for (uint y = 0; y < 10; y++)
            right[y] = sample_pixel(column, taps[y]);
        [[unroll]] for (uint b = 0; b <= BINS; b++)
            ending[b] = starting[b] = vec2(0);
        [[unroll]] for (uint y = 0; y < 8; y++)
            vote(right[y + 1] - left[y + 1], centre[y + 2] - centre[y], red_wins_ties, y);
        vec4 weights = column_weights(step);
        [[unroll]] for (uint bin = 0; bin < BINS; bin++) {
            upper[bin] += BIN_SUM(ending, bin).xyxy * weights;
            lower[bin] += BIN_SUM(starting, bin).xyxy * weights;
        }
        left = centre;
        centre = right;
        red_wins_ties = column.red_wins_ties;
    }
}

float upper_squares() {
    vec4 sums = vec4(0);
    [[unroll]] for (uint bin = 0; bin < BINS; bin++)
        sums += upper[bin] * upper[bin];
    return (sums.x + sums.y) + (sums.z + sums.w);
}

void store_upper(uint feature, uint plane_size) {
    float squares = upper_squares();
    [[unroll]] for (uint bin = 0; bin < BINS; bin++)
        upper[bin] = normalise_and_clip(upper[bin], squares);
    squares = upper_squares();
    [[unroll]] for (uint bin = 0; bin < BINS; bin++)
        features[feature + bin * plane_size] = normalise_again(upper[bin], squares);
}

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    vks_hog_band band = find_band(directory, group);
    uint place = group * gl_WorkGroupSize.x + LANE;
    uint x = place % band.columns, first_row = place / band.columns * band.strip_rows;
    uint last_row = min(first_row + band.strip_rows, band.rows);
    [[unroll]] for (uint bin = 0; bin < BINS; bin++)
        lower[bin] = vec4(0);
    [[dont_unroll]] for (uint row = first_row; row <= last_row; row++) {
        [[unroll]] for (uint bin = 0; bin < BINS; bin++) {
            upper[bin] = lower[bin];
            lower[bin] = vec4(0);
        }
        add_cell_row(band.column_taps + 8 * x, band.row_taps + 8 * row);
        if (row > first_row)
            store_upper(ITEM * work_size + band.features + (row - 1) * band.columns + x,
                        band.rows * band.columns);
    }
}
