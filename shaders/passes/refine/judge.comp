#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// The end of the network, and then the box's move and score. A workgroup takes one box. After the
// first look, the box goes to the judged list. After the second, it becomes one of the detector's hits, as
// do the survivors that got no second look.

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint TAIL = 0; // The last convolutions, if this pass does them too.
layout(constant_id = 2) const uint TURNS = 4; // Of the dense layer, whose loads wait together.

layout(push_constant) uniform vks_refine_judge_push {
    uint hits_size, ranked, survivors, survivor_words, most_boxes, judged, is_last, mirrored;
    uint maps_size, map_size, hidden, first_bias;
    int area_width, area_height, of_width, of_height;
    float aspect, svm_weight;
    uint results_size, first_listed, model;
    uint tail_shapes[2], tail_weights[2], tail_size;
};

#include "passes/refine/proposals.glsl"

// A weight record is eight 16-bit floats. For each input there is one for each eight hidden units.
// Then each hidden unit has one with its five output weights and its bias, and last come the outputs'
// biases.
#ifdef TEXELS
layout(binding = 1) uniform samplerBuffer maps;
layout(binding = 2) uniform usamplerBuffer weights;
#define LOAD(source, index) texelFetch(source, int(index))
#else
layout(std430, binding = 1) readonly buffer Maps { vec4 maps[]; };
layout(std430, binding = 2) readonly buffer Weights { uvec4 weights[]; };
#define LOAD(source, index) source[index]
#endif

// The detector's list of hits.
layout(std430, binding = 3) buffer Results { uint results[]; };
#define RESULTS(word) results[ITEM * results_size + (word)]

const uint LANES = gl_WorkGroupSize.x, MOST_HIDDEN = 128;
const int LARGEST_SIDE = 32768;

shared vec4 partial_sums[2 * LANES]; // By slice of the inputs, then by output.
// The tail's maps, and at the end each hidden unit's share of each output.
shared vec4 map[TAIL > 0 ? 1024 : 5 * 33];
#define PRODUCT(which, unit) map[(which) * 33 + (unit) / 4][(unit) % 4]
shared float outputs[5];

mat2x4 unpack_record(uvec4 halves) {
    return mat2x4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y), unpackHalf2x16(halves.z),
                  unpackHalf2x16(halves.w));
}

mat2x4 load_weights(uint index) {
    return unpack_record(LOAD(weights, index));
}

#include "passes/refine/tail.glsl"

void run_dense_layers(uint box) {
    uint records = hidden / 8, slices = min(LANES / records, 32), slice = LANE / records;
    mat2x4 sums = mat2x4(0), own = load_weights(first_bias + min(LANE, hidden));
    mat2x4 biases = load_weights(first_bias + hidden);
    [[dont_unroll]] for (uint first = slice < slices ? slice : map_size; first < map_size; first += TURNS * slices) {
        uvec4 held[TURNS][4];
        vec4 values[TURNS];
        [[unroll]] for (uint turn = 0; turn < TURNS; turn++) {
            uint at = min(first + turn * slices, map_size - 1);
            values[turn] = TAIL > 0 ? map[at] : LOAD(maps, ITEM * maps_size + box * map_size + at);
            values[turn] = mix(vec4(0), values[turn], bvec4(at == first + turn * slices));
            [[unroll]] for (uint c = 0; c < 4; c++)
                held[turn][c] = LOAD(weights, (4 * at + c) * records + LANE % records);
        }
        [[unroll]] for (uint i = 0; i < 4 * TURNS; i++)
            sums += unpack_record(held[i / 4][i % 4]) * values[i / 4][i % 4];
    }
    partial_sums[2 * LANE] = sums[0];
    partial_sums[2 * LANE + 1] = sums[1];
    barrier();
    for (uint unit = LANE; unit < hidden; unit += LANES) {
        if (unit != LANE)
            own = load_weights(first_bias + unit);
        float sum = own[1].y;
        for (uint i = 0; i < slices; i++)
            sum += partial_sums[2 * i * records + unit / 4][unit % 4];
        [[unroll]] for (uint i = 0; i < 5; i++)
            PRODUCT(i, unit) = max(sum, 0) * own[i / 4][i % 4];
    }
    barrier();
    if (LANE < 5) {
        float sum = LANE < 4 ? biases[0][LANE % 4] : biases[1].x;
        for (uint unit = 0; unit < hidden; unit += 8)
            [[unroll]] for (uint i = 0; i < 8; i++)
                sum += PRODUCT(LANE, unit + i);
        outputs[LANE] = sum;
    }
    barrier();
}

// Weights that no training gives can overflow. Such a box stays where it is, with the lowest score.
Proposal apply_outputs(Proposal box) {
    vec4 moves = vec4(outputs[1], outputs[2], outputs[3], outputs[4]);
    float score = outputs[0] + svm_weight * box.svm_score;
    box.score = is_last != 0 ? 0.5 * score + 0.5 * box.score : score;
    if (isnan(box.score) || isinf(box.score) || any(isnan(moves))) {
        box.score = -3e38;
        return box;
    }
    moves = clamp(moves, -1, 1);
    moves.x = mirrored != 0 ? -moves.x : moves.x;
    vec2 size = vec2(aspect, 1) * float(fitted_height(box.rect, of_width, of_height));
    vec2 centre = clamp(vec2(box.rect.xy) + 0.5 * vec2(box.rect.zw) + moves.xy * size, vec2(0),
                        vec2(area_width, area_height));
    size = min(size * exp(moves.zw), LARGEST_SIDE);
    ivec2 corner = ivec2(floor(centre - 0.5 * size + 0.5));
    box.rect = ivec4(corner, max(ivec2(floor(centre + 0.5 * size + 0.5)) - corner, 1));
    return box;
}

void report(uint index, Proposal box) {
    uint number = first_listed + index, at = results_size - LISTED_WORDS * (number + 1);
    [[unroll]] for (uint i = 0; i < 4; i++)
        RESULTS(at + i) = uint(box.rect[i]);
    RESULTS(at + 4) = box.model_and_level;
    uvec2 key = make_key(box.score, LISTED_ID + number);
    uint place = KEYS + 2 * atomicAdd(RESULTS(HIT_COUNT), 1);
    RESULTS(place) = key.x;
    RESULTS(place + 1) = key.y;
}

void main() {
    bool is_judged = GROUP < HITS(CANDIDATE_COUNT), has_box = false;
    float threshold = uintBitsToFloat(RESULTS(THRESHOLDS + model));
    if (TAIL > 0 && GROUP < most_boxes)
        load_map(GROUP);
    Proposal box;
    // This lane has the least else to do.
    if (LANE == LANES - 1) {
        uint total, rank = find_survivor(GROUP, survivor_words, total);
        has_box = rank != NO_SURVIVOR;
        box = load_proposal(ranked, has_box ? rank : 0);
    }
    if (is_judged) {
        if (TAIL > 0)
            run_tail();
        run_dense_layers(GROUP);
    }
    if (!has_box)
        return;
    if (is_judged)
        box = apply_outputs(box);
    if (is_last == 0)
        store_proposal(judged, GROUP, box);
    else if (box.score >= threshold)
        report(GROUP, box);
}
