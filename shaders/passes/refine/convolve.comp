#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// One 3 x 3 convolution and its ReLU, for all boxes. A map is planes of four channels. A lane makes
// PLANES output planes for a run of cells, one under another, so that each value it loads feeds
// several sums. Where maps are small, the slices of a workgroup share out the input planes.
#include "common/groups.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint SLICES = 1;
layout(constant_id = 2) const uint RUN = 4;
layout(constant_id = 3) const uint PLANES = 2;
layout(constant_id = 4) const uint STRIDE = 1;
// The first layer divides the bins of a cell's 3 x 3 neighbours by their mean sum, as HOG does in a
// block. The sum is in its last plane. It has one slice.
layout(constant_id = 5) const bool NORMALISES = false;
layout(constant_id = 6) const uint HELD = 1; // Input planes whose weights are in shared memory.
// Holds the cells of one tap, and not of a column, to take fewer registers.
layout(constant_id = 7) const bool LEAN = false;
layout(constant_id = 8) const uint IN_WIDTH = 16;
layout(constant_id = 9) const uint IN_HEIGHT = 32;
layout(constant_id = 10) const uint IN_PLANES = 3;
layout(constant_id = 11) const uint OUT_PLANES = 4;

layout(push_constant) uniform vks_refine_convolve_push {
    uint hits_size, most_boxes;
    uint in_size, out_size;
    uint first_weight, first_bias, first_group;
};

#define HITS_BINDING 0
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"

// Weights are by output plane, input plane, row, column and input channel.
#ifdef TEXELS
layout(binding = 1) uniform samplerBuffer inputs;
layout(binding = 2) uniform samplerBuffer weights;
#define LOAD(source, index) texelFetch(source, int(index))
#else
layout(std430, binding = 1) readonly buffer Inputs { vec4 inputs[]; };
layout(std430, binding = 2) readonly buffer Weights { vec4 weights[]; };
#define LOAD(source, index) source[index]
#endif
layout(std430, binding = 3) writeonly buffer Outputs { vec4 outputs[]; };

const uint OUT_WIDTH = (IN_WIDTH + STRIDE - 1) / STRIDE, OUT_HEIGHT = (IN_HEIGHT + STRIDE - 1) / STRIDE;
const uint RUNS = gl_WorkGroupSize.x / SLICES, ROWS = (RUN - 1) * STRIDE + 3, SUMS = RUN * PLANES;

shared vec4 slice_sums[(SLICES - 1) * SUMS * RUNS + 1];

#ifdef TEXELS
#define WEIGHT(group, j, plane, at) LOAD(weights, first_weight + (((group) * PLANES + (j)) * IN_PLANES + (plane)) * 36 + (at))
#else
// A lane that loaded its own weights would spend most of its time waiting for them.
shared vec4 held[PLANES][HELD * 36];
#define WEIGHT(group, j, plane, at) held[j][(plane) % HELD * 36 + (at)]

void hold_weights(uint group, uint first_plane) {
    const uint COUNT = PLANES * HELD * 36, LANES = gl_WorkGroupSize.x;
    [[unroll]] for (uint turn = 0; turn < (COUNT + LANES - 1) / LANES; turn++) {
        uint slot = min(turn * LANES + LANE, COUNT - 1), j = slot / (HELD * 36), at = slot % (HELD * 36);
        held[j][at] = weights[first_weight + (group * PLANES + j) * IN_PLANES * 36 +
                              min(first_plane * 36 + at, IN_PLANES * 36 - 1)];
    }
}
#endif

vec4 sums[SUMS];
uvec2 corner; // Of the run's first taps, on the input with its border.
uint box_start;

// The map's edge is repeated.
vec4 load_cell(uint plane, uint x, uint y) {
    uvec2 at = clamp(corner + uvec2(x, y), uvec2(1), uvec2(IN_WIDTH, IN_HEIGHT)) - 1;
    return LOAD(inputs, box_start + (plane * IN_HEIGHT + at.y) * IN_WIDTH + at.x);
}

void normalise() {
    float rows[ROWS];
    [[unroll]] for (uint y = 0; y < ROWS; y++)
        rows[y] = 0;
    [[dont_unroll]] for (uint x = 0; x < 3; x++)
        [[unroll]] for (uint y = 0; y < ROWS; y++)
            rows[y] += load_cell(2, x, y).x;
    [[unroll]] for (uint i = 0; i < RUN; i++) {
        float scale = 1 / ((rows[i * STRIDE] + rows[i * STRIDE + 1] + rows[i * STRIDE + 2]) / 9 + 0.12);
        [[unroll]] for (uint j = 0; j < PLANES; j++)
            sums[j * RUN + i] *= scale;
    }
}

void add_tap(uint plane, uint group, uint tap, vec4 values[RUN]) {
    [[unroll]] for (uint c = 0; c < 4; c++)
        [[unroll]] for (uint j = 0; j < PLANES; j++) {
            vec4 weight = WEIGHT(group, j, plane, 4 * tap + c);
            [[unroll]] for (uint i = 0; i < RUN; i++)
                sums[j * RUN + i] += weight * values[i][c];
        }
}

// A column's cells serve up to three outputs. More unrolling is slower: the pass is so short that a
// GPU spends much of it fetching each instruction for the first time.
void add_column(uint plane, uint group, uint x) {
    vec4 cells[ROWS], values[RUN];
    if (LEAN) {
        [[dont_unroll]] for (uint y = 0; y < 3; y++) {
            [[unroll]] for (uint i = 0; i < RUN; i++)
                values[i] = load_cell(plane, x, i * STRIDE + y);
            add_tap(plane, group, 3 * y + x, values);
        }
        return;
    }
    [[unroll]] for (uint y = 0; y < ROWS; y++)
        cells[y] = load_cell(plane, x, y);
    [[unroll]] for (uint y = 0; y < 3; y++) {
        [[unroll]] for (uint i = 0; i < RUN; i++)
            values[i] = cells[i * STRIDE + y];
        add_tap(plane, group, 3 * y + x, values);
    }
}

// Leaves the totals with the last slice.
void add_up_slices(uint slice) {
    if (slice < SLICES - 1)
        [[unroll]] for (uint i = 0; i < SUMS; i++)
            slice_sums[(slice * SUMS + i) * RUNS + LANE % RUNS] = sums[i];
    barrier();
    if (slice == SLICES - 1)
        [[unroll]] for (uint other = 0; other < SLICES - 1; other++)
            [[unroll]] for (uint i = 0; i < SUMS; i++)
                sums[i] += slice_sums[(other * SUMS + i) * RUNS + LANE % RUNS];
}

// The first weights are already on their way.
void add_planes(uint slice, uint group) {
    [[dont_unroll]] for (uint first = 0; first < IN_PLANES; first += HELD) {
#ifndef TEXELS
        if (IN_PLANES > HELD && first > 0) {
            barrier();
            hold_weights(group, first);
        }
        barrier();
#endif
        [[dont_unroll]] for (uint plane = first + slice; plane < min(first + HELD, IN_PLANES); plane += SLICES) {
            if (NORMALISES && plane == 2)
                normalise();
            [[dont_unroll]] for (uint x = 0; x < 3; x++)
                add_column(plane, group, x);
        }
    }
}

void main() {
    uint groups = OUT_PLANES / PLANES, group = UNCUT_GROUP % groups, slice = SLICES > 1 ? LANE / RUNS : 0;
    uint box_runs = OUT_WIDTH * ((OUT_HEIGHT + RUN - 1) / RUN);
    uint first_run = UNCUT_GROUP / groups * RUNS, run_count = HITS(CANDIDATE_COUNT) * box_runs;
    uint run = min(first_run + LANE % RUNS, most_boxes * box_runs - 1), box = run / box_runs;
    uint x = run % OUT_WIDTH, top = run % box_runs / OUT_WIDTH * RUN;

    corner = uvec2(x, top) * STRIDE;
    box_start = ITEM * in_size + box * IN_PLANES * IN_HEIGHT * IN_WIDTH;

    // Each load that waits for another costs a GPU more than this pass's arithmetic.
    vec4 biases[PLANES];
    [[unroll]] for (uint j = 0; j < PLANES; j++)
        biases[j] = LOAD(weights, first_bias + group * PLANES + j);
#ifndef TEXELS
    hold_weights(group, 0);
#endif
    if (first_run >= run_count)
        return;
    [[unroll]] for (uint i = 0; i < SUMS; i++)
        sums[i] = vec4(0);
    add_planes(slice, group);
    if (SLICES > 1)
        add_up_slices(slice);
    if (slice < SLICES - 1 || first_run + LANE % RUNS >= run_count)
        return;
    [[unroll]] for (uint j = 0; j < PLANES; j++)
        [[unroll]] for (uint i = 0; i < RUN; i++)
            if (OUT_HEIGHT % RUN == 0 || top + i < OUT_HEIGHT)
                outputs[ITEM * out_size + ((box * OUT_PLANES + group * PLANES + j) * OUT_HEIGHT + top + i) * OUT_WIDTH + x] =
                    max(sums[j * RUN + i] + (LEAN ? LOAD(weights, first_bias + group * PLANES + j) : biases[j]), 0);
}
