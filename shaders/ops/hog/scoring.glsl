// What the score kernels share. Each correlates the features of all levels with one model's
// weights, and writes every score (DENSE) or appends the hits. A lane scores a run of windows, one
// under another, so that each feature it loads feeds several sums.
#include "ops/hog/tables.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint RUN = 8;

// Weights are by plane, block column and block row.
#ifdef TEXELS
layout(binding = 1) uniform samplerBuffer features;
layout(binding = 2) uniform samplerBuffer weights;
#define LOAD(source, index) texelFetch(source, int(index))
#elif defined(COARSE)
layout(std430, binding = 1) buffer Coarse { uint coarse[]; };
layout(std430, binding = 2) readonly buffer Weights { uint weights[]; };
#else
layout(std430, binding = 1) readonly buffer Work { vec4 features[]; };
layout(std430, binding = 2) readonly buffer Weights { vec4 weights[]; };
#define LOAD(source, index) source[index]
#endif

layout(push_constant) uniform vks_hog_scores_push {
    uint groups, directory, work_size;
    uint step_x, step_y, id_step;
    uint window_columns, window_rows, planes, model;
    float bias;
    uint output_size;
    uint coarse_size, most_suspects;
    float coarse_step, coarse_error;
};

// Four values of a plane, and a sum of their products.
#ifdef COARSE
#define Feature uint
#define Sum int
#define FEATURES coarse
#define ITEM_FEATURES coarse_size
#else
#define Feature vec4
#define Sum float
#define FEATURES features
#define ITEM_FEATURES work_size
#endif

#ifdef DENSE
layout(std430, binding = 3) writeonly buffer Scores { float scores[]; };
#else
#define HITS_BINDING 3
#define HITS_SIZE output_size
#include "passes/boxes/hits.glsl"
#endif

// `corner` is the window's first block. With a wide stride, not every block starts a window.
bool starts_window(vks_hog_windows windows, uvec2 corner) {
    uvec2 step = uvec2(step_x, step_y), window = corner / step;
    return window * step == corner && window.x < windows.columns && window.y < windows.rows;
}

void report(vks_hog_windows windows, uvec2 corner, float sum) {
    if (!starts_window(windows, corner))
        return;
    uvec2 window = corner / uvec2(step_x, step_y);
    uint id = windows.first_id + window.y * windows.id_stride + window.x * id_step;
#ifdef DENSE
    scores[ITEM * output_size + id] = sum + bias;
#else
    store_key(atomicAdd(HITS(HIT_COUNT), 1), make_key(sum + bias, id));
#endif
}

// Whether a sum is worth the call to report().
#ifdef DENSE
#define PREPARE_REPORTS
#define WANTED(sum) true
#else
float threshold;
#define PREPARE_REPORTS threshold = hit_threshold(model);
#define WANTED(sum) ((sum) + bias >= threshold)
#endif

Sum sums[RUN];
Feature recent[RUN];

// Moves the run's features up by one row.
void push_feature(Feature feature) {
    [[unroll]] for (uint i = 0; i + 1 < RUN; i++)
        recent[i] = recent[i + 1];
    recent[RUN - 1] = feature;
}

void add_products(Feature weight) {
#ifdef COARSE
    [[unroll]] for (uint i = 0; i < RUN; i++)
        sums[i] += dot_bytes(weight, recent[i], 0);
#else
    [[unroll]] for (uint component = 0; component < 4; component++)
        [[unroll]] for (uint i = 0; i < RUN; i++)
            sums[i] += recent[i][component] * weight[component];
#endif
}
