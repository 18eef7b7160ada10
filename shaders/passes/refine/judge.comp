#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// The end of the network, and then the box's move and score. A workgroup takes one box.

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint TAIL = 0; // The last convolutions, if this pass does them too.
layout(constant_id = 2) const uint TURNS = 4; // Of the dense layer, whose loads wait together.
layout(constant_id = 3) const uint SURVIVOR_QUADS = 8;
layout(constant_id = 4) const uint HIDDEN = 64;
// The map that this pass loads.
layout(constant_id = 5) const uint IN_WIDTH = 8;
layout(constant_id = 6) const uint IN_HEIGHT = 16;
layout(constant_id = 7) const uint IN_PLANES = 8;
// The tail's layers. An octet is eight output channels.
layout(constant_id = 8) const uint FIRST_STRIDE = 2;
layout(constant_id = 9) const uint FIRST_OCTETS = 6;
layout(constant_id = 10) const uint SECOND_STRIDE = 2;
layout(constant_id = 11) const uint SECOND_OCTETS = 8;

#define VERDICT_PUSH vks_refine_judge_push
#include "passes/refine/verdict.glsl"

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

const uint LANES = gl_WorkGroupSize.x;

shared vec4 partial_sums[2 * LANES]; // By slice of the inputs, then by output.
// The tail's maps, and at the end each hidden unit's share of each output.
shared vec4 map[TAIL > 0 ? 1024 : 5 * 33];
#define PRODUCT(which, unit) map[(which) * 33 + (unit) / 4][(unit) % 4]
#define OUTPUT(which) partial_sums[which].x

mat2x4 unpack_record(uvec4 halves) {
    return mat2x4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y), unpackHalf2x16(halves.z),
                  unpackHalf2x16(halves.w));
}

#include "passes/refine/tail.glsl"

void run_dense_layers(uint box, uint map_size) {
    const uint RECORDS = HIDDEN / 8, SLICES = LANES / RECORDS < 32 ? LANES / RECORDS : 32;
    bool divides = map_size % (TURNS * SLICES) == 0;
    uint slice = LANE / RECORDS;
    mat2x4 sums = mat2x4(0);
    uvec4 own_record = LOAD(weights, first_bias + min(LANE, HIDDEN));
    [[dont_unroll]] for (uint first = slice < SLICES ? slice : map_size; first < map_size; first += TURNS * SLICES) {
        uvec4 held[TURNS][4];
        vec4 values[TURNS];
        [[unroll]] for (uint turn = 0; turn < TURNS; turn++) {
            bool inside = divides || first + turn * SLICES < map_size;
            uint at = inside ? first + turn * SLICES : 0;
            values[turn] = TAIL > 0 ? map[at] : LOAD(maps, ITEM * maps_size + box * map_size + at);
            values[turn] = mix(vec4(0), values[turn], bvec4(inside));
            [[unroll]] for (uint c = 0; c < 4; c++)
                held[turn][c] = LOAD(weights, (4 * at + c) * RECORDS + LANE % RECORDS);
        }
        [[unroll]] for (uint i = 0; i < 4 * TURNS; i++)
            sums += unpack_record(held[i / 4][i % 4]) * values[i / 4][i % 4];
    }
    partial_sums[2 * LANE] = sums[0];
    partial_sums[2 * LANE + 1] = sums[1];
    barrier();
    // The outputs' biases count as one more unit, which is always 1.
    for (uint unit = LANE; unit <= HIDDEN; unit += LANES) {
        if (unit != LANE)
            own_record = LOAD(weights, first_bias + unit);
        mat2x4 own = unpack_record(own_record);
        float sum = own[1].y;
        for (uint i = 0; i < SLICES; i++)
            sum += partial_sums[2 * i * RECORDS + unit % HIDDEN / 4][unit % 4];
        [[unroll]] for (uint i = 0; i < 5; i++)
            PRODUCT(i, unit) = (unit < HIDDEN ? max(sum, 0) : 1) * own[i / 4][i % 4];
    }
    barrier();
    if (LANE < 5) {
        vec4 total = vec4(PRODUCT(LANE, HIDDEN), 0, 0, 0);
        for (uint i = 0; i < HIDDEN / 4; i++)
            total += map[LANE * 33 + i];
        OUTPUT(LANE) = dot(total, vec4(1));
    }
    barrier();
}

void main() {
    bool is_judged = GROUP < HITS(CANDIDATE_COUNT), has_box = false;
    float threshold = final_threshold();
    uint map_size = IN_WIDTH * IN_HEIGHT * IN_PLANES;
    share_survivors();
    if (TAIL > 0 && GROUP < most_boxes)
        load_map(GROUP, map_size);
    if (TAIL > 0 && is_judged)
        run_tail();
    barrier();
    Proposal box;
    // This lane has the least else to do.
    if (LANE == LANES - 1)
        has_box = find_own_box(box);
    if (is_judged)
        run_dense_layers(GROUP, TAIL > 0 ? size_after_tail() : map_size);
    if (!has_box)
        return;
    if (is_judged)
        box = apply_outputs(box, OUTPUT(0), vec4(OUTPUT(1), OUTPUT(2), OUTPUT(3), OUTPUT(4)));
    pass_on(box, threshold);
}
