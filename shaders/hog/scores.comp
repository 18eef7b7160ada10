#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Correlates the features of all levels with one model's weights, and writes every score (DENSE) or
// appends the hits.
//
// A lane scores a run of windows, one under another, so that each feature it loads feeds several
// sums. The slices of a workgroup share the same runs, and divide the planes and block columns.
#include "hog/tables.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint WINDOW_ROWS = 15; // In blocks.
layout(constant_id = 2) const uint RUN = 8;
layout(constant_id = 3) const uint SLICES = 8;
const uint RUNS = gl_WorkGroupSize.x / SLICES;

layout(std430, binding = 1) readonly buffer Work { vec4 features[]; };
layout(std430, binding = 2) readonly buffer Weights { vec4 weights[]; }; // By plane, column, row.

layout(push_constant) uniform Push {
    uint groups, directory, work_size;
    uint step_x, step_y, id_step; // From one window of a sheet to the next, in blocks and in ids.
    uint window_columns, planes, model;
    float bias;
    uint output_size;
};

#ifdef DENSE
layout(std430, binding = 3) writeonly buffer Scores { float scores[]; };

void report(uint id, float score) {
    scores[ITEM * output_size + id] = score;
}
#else
#define HITS_BINDING 3
#define HITS_SIZE output_size
#include "boxes/hits.glsl"

void report(uint id, float score) {
    if (score >= hit_threshold(model))
        store_key(atomicAdd(HITS(HIT_COUNT), 1), make_key(score, id));
}
#endif

shared float partial_sums[SLICES][RUN][RUNS];

float sums[RUN];
vec4 recent[RUN];

void add_row(uint next_feature, uint weight_at) {
    vec4 weight = weights[weight_at];
    [[unroll]] for (uint i = 0; i < RUN; i++) {
        recent[i] = i + 1 < RUN ? recent[(i + 1) % RUN] : features[next_feature];
        sums[i] = fma(recent[i].x, weight.x, sums[i]);
        sums[i] = fma(recent[i].y, weight.y, sums[i]);
        sums[i] = fma(recent[i].z, weight.z, sums[i]);
        sums[i] = fma(recent[i].w, weight.w, sums[i]);
    }
}

// A run may hang over the sheet's lower edge. What it reads there reaches only unused sums.
void add_column(uint feature, uint pitch, uint weight_at) {
    [[unroll]] for (uint i = 1; i < RUN; i++)
        recent[i] = features[feature + (i - 1) * pitch];
    if (WINDOW_ROWS <= 24) {
        [[unroll]] for (uint row = 0; row < WINDOW_ROWS; row++)
            add_row(feature + (row + RUN - 1) * pitch, weight_at + row);
    } else {
        [[dont_unroll]] for (uint row = 0; row < WINDOW_ROWS; row++)
            add_row(feature + (row + RUN - 1) * pitch, weight_at + row);
    }
}

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    Windows windows = find_windows(directory, group);
    uint slice = LANE / RUNS, run = group * RUNS + LANE % RUNS;
    uint column = run % windows.columns, first_row = run / windows.columns * RUN;
    uint last_row = (windows.rows - 1) * step_y;

    [[unroll]] for (uint i = 0; i < RUN; i++)
        sums[i] = 0;
    if (first_row <= last_row) {
        uint pitch = windows.sheet_columns, plane_size = pitch * windows.sheet_rows;
        uint corner = ITEM * work_size + windows.features + first_row * pitch + column * step_x;
        uint total = planes * window_columns, share = (total + SLICES - 1) / SLICES;
        uint first = slice * share, plane = first / window_columns, x = first % window_columns;
        [[dont_unroll]] for (uint i = first; i < min(first + share, total); i++) {
            add_column(corner + plane * plane_size + x, pitch, i * WINDOW_ROWS);
            x = x + 1 == window_columns ? 0 : x + 1;
            plane += x == 0 ? 1 : 0;
        }
    }
    [[unroll]] for (uint i = 0; i < RUN; i++)
        partial_sums[slice][i][LANE % RUNS] = sums[i];
    barrier();

    for (uint i = slice; i < RUN; i += SLICES) {
        float score = 0;
        [[unroll]] for (uint other = 0; other < SLICES; other++)
            score += partial_sums[other][i][LANE % RUNS];
        uint row = first_row + i;
        if (row <= last_row && row % step_y == 0)
            report(windows.first_id + row / step_y * windows.id_stride + column * id_step,
                   score + bias);
    }
}
