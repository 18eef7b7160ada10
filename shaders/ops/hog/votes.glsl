// What the two fused kernels share: their interface, and the sums of one column of pixels for
// blocks of 2 x 2 cells of 8 pixels.

layout(local_size_x_id = 3) in;
layout(constant_id = 4) const uint BINS = 9;
layout(constant_id = 5) const bool SIGNED_GRADIENTS = false;
layout(constant_id = 6) const bool RED_TIES_REACHED = false;
layout(constant_id = 7) const bool LEAN = false; // For a lane of 64 registers.

layout(push_constant) uniform vks_hog_blocks_push {
    uint groups, directory, work_size;
    uint frame_size, row_stride, next_row;
    float l2hys_threshold;
    float first_cell[12], second_cell[12];
    uint coarse_size;
};

#include "ops/hog/pixels.glsl"
#include "ops/hog/orientation.glsl"

layout(std430, binding = 2) writeonly buffer Work { vec4 features[]; };

// A column's sums for the upper and lower cell of the block row that ends in these 8 pixel rows,
// and of the one that starts in them. Entry b < BINS - 1 sums the share of the votes that lies
// beyond bin b: that takes a single clamp, where the share of bin b itself takes two operations.
// Entry BINS - 1 serves the wrap from the last bin to the first, and entry BINS is the total.
vec2 ending[BINS + 1], starting[BINS + 1];

// A pixel's magnitude, and its position among the bins.
vec2 find_vote(Pixel dx, Pixel dy, bool red_wins_ties) {
    vec3 gradient = strongest_gradient(dx, dy, RED_TIES_REACHED && red_wins_ties);
    return vec2(sqrt(gradient.z), bin_position(gradient.xy, float(BINS), SIGNED_GRADIENTS));
}

void add_vote(vec2 vote, uint row) {
    float magnitude = vote.x, position = vote.y;
    float start_upper = magnitude * first_cell[row], end_lower = magnitude * second_cell[row + 4];
    float third = magnitude * (row < 4 ? first_cell[row % 4 + 8] : second_cell[row % 4]);
    [[unroll]] for (uint b = 0; b <= BINS; b++) {
        float share = b == BINS ? 1 : clamp(position - float(b), 0, 1);
        if (b == BINS - 1)
            share += clamp(position + 1, 0, 1);
        starting[b].x += share * start_upper;
        ending[b].y += share * end_lower;
        if (row < 4)
            ending[b].x += share * third;
        else
            starting[b].y += share * third;
    }
}

void vote(Pixel dx, Pixel dy, bool red_wins_ties, uint row) {
    add_vote(find_vote(dx, dy, red_wins_ties), row);
}

// One bin of `ending` or `starting`. Only the last can come out below 0, by rounding.
#define BIN_SUM(sums, bin)                                                                         \
    ((bin) == BINS - 1 ? max(sums[BINS - 2] + (sums[BINS] - sums[BINS - 1]), 0)                    \
                       : sums[((bin) + BINS - 1) % BINS] - sums[bin])

// The two steps of L2-Hys, each given the block's sum of squares.
vec4 normalise_and_clip(vec4 cells, float squares) {
    return min(cells * (1 / (sqrt(squares) + 0.4 * float(BINS))), l2hys_threshold);
}

vec4 normalise_again(vec4 cells, float squares) {
    return cells * (1 / (sqrt(squares) + 0.001));
}
