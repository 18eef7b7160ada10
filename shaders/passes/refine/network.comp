#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// The whole network in one pass, on cooperative matrices. A workgroup takes one box, and keeps its maps
// in shared memory. The weights have 16 bits anyway. Each value of a map is split into two 16-bit floats,
// its leading bits and the rest, and both are multiplied, so little is lost against 32 bits.
//
// The layers between the first and the outputs are steps, which all run the same code. Their tables come
// from src/passes/refine/steps.c.
#include "passes/refine/matrices.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint ROOM = 3000;
layout(constant_id = 2) const uint STEPS = 4;
layout(constant_id = 3) const uint SURVIVOR_QUADS = 8;
layout(constant_id = 4) const uint IN_WIDTH = 16;
layout(constant_id = 5) const uint IN_HEIGHT = 32;
// Of a cell of a step's input: 16 channels, their rests, and a gap if there is room for it.
layout(constant_id = 6) const uint PITCH = 5;
layout(constant_id = 7) const uint HIDDEN = 64;

#define VERDICT_PUSH vks_refine_network_push
#include "passes/refine/verdict.glsl"

layout(std430, binding = 1) readonly buffer Maps { vec4 maps[]; };
layout(std430, binding = 2) readonly buffer Tables { uvec4 tables[]; };

const uint LANES = gl_WorkGroupSize.x;

// Odd pitches keep the cells of a matrix in different banks.
const uint SUMS_PITCH = 5, SUMS_SIZE = 16 * SUMS_PITCH, WEIGHTS_SIZE = 16;

// A layer's input, and then its sums.
shared uvec4 room[ROOM];
shared vec4 products[5][5]; // For each output, of each four hidden units.
#define OUTPUT(which) products[which][0].x
shared Proposal own_box;
shared bool has_box;
shared uint judged_count;

// The leading bits as 16-bit floats, and then what they leave. The driver would take a value that was
// packed and unpacked for the same, and leave nothing.
uvec4 split(vec4 values) {
    vec4 high = uintBitsToFloat(floatBitsToUint(values) & 0xffffe000u), rest = values - high;
    return uvec4(packHalf2x16(high.xy), packHalf2x16(high.zw), packHalf2x16(rest.xy), packHalf2x16(rest.zw));
}

#include "passes/refine/first_layer.glsl"

const uint FIRST_STEP = FIRST_WEIGHTS + 8;

// A lane's orders for a step, which src/passes/refine/interface.h describes.
struct vks_refine_orders {
    uint first_move, second_move, task, shape;
};

const uint NO_MOVE = ~0u, NO_INPUTS = 0xffff;

vks_refine_orders load_orders(uint step) {
    uvec4 words = tables[FIRST_STEP + step * LANES + LANE];
    return vks_refine_orders(words.x, words.y, words.z, words.w);
}

// A loop would be unrolled into much more code.
vec4 add_slices(uint at, uint slices) {
    vec4 total = uintBitsToFloat(room[at]);
    [[unroll]] for (uint slice = 1; slice < 4; slice++)
        if (slice < slices)
            total += uintBitsToFloat(room[at + slice * SUMS_SIZE]);
    return total;
}

// Unlike a maximum of floats, this keeps the NaN of an overflow.
vec4 rectify(vec4 sums) {
    return intBitsToFloat(max(floatBitsToInt(sums), 0));
}

// Turns the last layer's sums into this one's input, in the same memory.
void make_input(vks_refine_orders orders) {
    uvec2 moves = uvec2(orders.first_move, orders.second_move);
    uvec4 low[2], high[2];
    barrier();
    [[unroll]] for (uint i = 0; i < 2; i++) {
        low[i] = high[i] = uvec4(0);
        if (moves[i] != NO_MOVE) {
            low[i] = split(rectify(add_slices(moves[i] & 0xffff, orders.shape >> 28)));
            high[i] = split(rectify(add_slices((moves[i] & 0xffff) + 1, orders.shape >> 28)));
        }
    }
    barrier();
    [[unroll]] for (uint i = 0; i < 2; i++)
        if (moves[i] != NO_MOVE) {
            room[moves[i] >> 16] = uvec4(low[i].xy, high[i].xy);
            room[(moves[i] >> 16) + 2] = uvec4(low[i].zw, high[i].zw);
        }
    barrier();
}

// Each is for eight of a task's channels.
Right16x8 weights[9][2];
Sums16x8 sums[2];

// The rests have sums of their own, since tensor cores drop the digits that a large sum cannot hold.
void multiply(uint first_input, uint shape) {
    uvec3 across = PITCH * uvec3(0, shape & 1023, 1), down = PITCH * uvec3(0, shape >> 10 & 1023, shape >> 20 & 255);
    Sums16x8 leading[2];
    [[unroll]] for (uint octet = 0; octet < 2; octet++)
        FOR_SHARE(i, leading[octet])
            SHARE(leading[octet], i) = 0;
    [[unroll]] for (uint tap = 0; tap < 9; tap++) {
        uint at = first_input + down[tap / 3] + across[tap % 3];
        Left16x16 inputs, rests;
        LOAD_LEFT(inputs, at, PITCH);
        LOAD_LEFT(rests, at + 2, PITCH);
        [[unroll]] for (uint octet = 0; octet < 2; octet++) {
            ADD_PRODUCT(leading[octet], inputs, weights[tap][octet]);
            ADD_PRODUCT(sums[octet], rests, weights[tap][octet]);
        }
    }
    [[unroll]] for (uint octet = 0; octet < 2; octet++)
        FOR_SHARE(i, leading[octet])
            SHARE(sums[octet], i) += SHARE(leading[octet], i);
}

// A team makes 16 channels of 16 cells, from the nine taps of a slice of 16 input channels. An idle team
// loads weights too: after a branch, all would wait for them at once, and not while they make the input.
void run_step(vks_refine_orders orders) {
    uint first_weight = orders.task & 0xffff, first_input = orders.task >> 16;
    [[unroll]] for (uint i = 0; i < 18; i++)
        LOAD_RIGHT_TABLE(weights[i / 2][i % 2], first_weight + i * WEIGHTS_SIZE);
    [[unroll]] for (uint octet = 0; octet < 2; octet++)
        LOAD_BIASES(sums[octet], first_weight + 18 * WEIGHTS_SIZE + 2 * octet, BY_ROWS);
    make_input(orders);
    if (first_input != NO_INPUTS)
        multiply(first_input, orders.shape);
    barrier();
    if (first_input != NO_INPUTS)
        [[unroll]] for (uint octet = 0; octet < 2; octet++)
            STORE_SUMS(sums[octet], TEAM * SUMS_SIZE + 2 * octet, SUMS_PITCH, BY_ROWS);
}

// In place of moves, a lane has the weights of four hidden units for one output. Past the last unit, the
// input is 1, for the bias.
void make_outputs(vks_refine_orders orders) {
    uint which = LANE / 20, quad = LANE % 20, slices = orders.shape >> 28;
    barrier();
    if (which < 5) {
        vec4 units = quad < HIDDEN / 4 ? rectify(add_slices(quad / 4 * slices * SUMS_SIZE + quad % 4, slices)) : vec4(1);
        products[which][quad / 4][quad % 4] =
            dot(units, vec4(unpackHalf2x16(orders.first_move), unpackHalf2x16(orders.second_move)));
    }
    barrier();
    if (LANE < 5) {
        vec4 total = products[LANE][0];
        [[unroll]] for (uint i = 1; i <= HIDDEN / 16; i++)
            total += products[LANE][i];
        OUTPUT(LANE) = dot(total, vec4(1));
    }
    barrier();
}

void run_network(vks_refine_orders orders) {
    run_first_layer();
    [[dont_unroll]] for (uint step = 1; step <= STEPS; step++) {
        vks_refine_orders next = load_orders(step);
        run_step(orders);
        orders = next;
    }
    make_outputs(orders);
}

// All that comes from memory is asked for before any of it is used.
void main() {
    uint count = HITS(CANDIDATE_COUNT);
    float threshold = final_threshold();
    uint bits = HITS(survivors + min(LANE, 4 * SURVIVOR_QUADS - 1));
    vks_refine_orders orders = load_orders(0);
    load_first_biases();
    if (GROUP < most_boxes)
        hold_crop();
    if (LANE < 4 * SURVIVOR_QUADS)
        survivor_bits[LANE / 4][LANE % 4] = bits;
    if (LANE == 0)
        judged_count = count;
    barrier();
    bool is_judged = GROUP < judged_count;
    // This lane has the least else to do.
    if (LANE == LANES - 1)
        has_box = find_own_box(own_box);
    if (is_judged)
        run_network(orders);
    if (LANE < LANES - 1 || !has_box)
        return;
    Proposal box = own_box;
    if (is_judged)
        box = apply_outputs(box, OUTPUT(0), vec4(OUTPUT(1), OUTPUT(2), OUTPUT(3), OUTPUT(4)));
    pass_on(box, threshold);
}
