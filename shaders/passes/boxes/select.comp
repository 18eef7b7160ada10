#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// If there are more hits than the capacity, keeps the strongest: one workgroup finds the last key
// to keep, a byte at a time, and then moves the keys up to it to the front.

layout(local_size_x_id = 0) in;

layout(push_constant) uniform vks_boxes_select_push { uint hits_size, capacity; };

#define HITS_BINDING 0
#define HITS_SIZE hits_size
#define HITS_ACCESS coherent
#include "passes/boxes/hits.glsl"

const uint LANES = gl_WorkGroupSize.x;
const uint BURST = 8; // Loads in flight for each lane.

shared uint histogram[256];
shared uint chosen_digit, keys_before, kept;

void load_burst(uint first, uint count, out uvec2 keys[BURST]) {
    [[unroll]] for (uint i = 0; i < BURST; i++)
        keys[i] = load_key(min(first + i * LANES + LANE, count - 1));
}

// Counts the next byte of the keys that match `prefix` in the bits of `known`.
void count_digits(uint count, uvec2 prefix, uvec2 known, uint place) {
    for (uint digit = LANE; digit < 256; digit += LANES)
        histogram[digit] = 0;
    barrier();
    for (uint first = 0; first < count; first += BURST * LANES) {
        uvec2 keys[BURST];
        load_burst(first, count, keys);
        [[unroll]] for (uint i = 0; i < BURST; i++) {
            uint word = place < 4 ? keys[i].x : keys[i].y;
            if (first + i * LANES + LANE < count && (keys[i] & known) == prefix)
                atomicAdd(histogram[word >> (24 - 8 * (place % 4)) & 255], 1);
        }
    }
    barrier();
}

uvec2 find_last_kept(uint count) {
    uvec2 prefix = uvec2(0), known = uvec2(0);
    uint wanted = capacity;
    for (uint place = 0; place < 8; place++) {
        count_digits(count, prefix, known, place);
        if (LANE == 0) {
            uint digit = 0, before = 0;
            for (; before + histogram[digit] < wanted; digit++)
                before += histogram[digit];
            chosen_digit = digit;
            keys_before = before;
        }
        barrier();
        uvec2 unit = (place < 4 ? uvec2(1, 0) : uvec2(0, 1)) << (24 - 8 * (place % 4));
        prefix |= unit * chosen_digit;
        known |= unit * 255;
        wanted -= keys_before;
        bool whole_digit = histogram[chosen_digit] == wanted;
        barrier();
        if (whole_digit)
            break;
    }
    return prefix | ~known;
}

void main() {
    uint count = HITS(HIT_COUNT);
    if (count <= capacity)
        return;
    if (LANE == 0)
        kept = 0;
    uvec2 last = find_last_kept(count);
    // Keys move only to places that have been read.
    for (uint first = 0; first < count; first += BURST * LANES) {
        uvec2 keys[BURST];
        load_burst(first, count, keys);
        memoryBarrierBuffer();
        barrier();
        [[unroll]] for (uint i = 0; i < BURST; i++)
            if (first + i * LANES + LANE < count && !precedes(last, keys[i]))
                store_key(atomicAdd(kept, 1), keys[i]);
    }
    if (LANE == 0) {
        HITS(DISCARDED_COUNT) += count - capacity;
        HITS(HIT_COUNT) = capacity;
    }
}
