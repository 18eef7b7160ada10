// A workgroup's counters in shared memory, for the includer's CHANNELS. Each value has a row of
// PITCH counters: several copies of one for each channel. CHANNELS neighbouring lanes share a
// copy, and work on different channels. With rows of 32, no two lanes then meet in a bank, however
// flat the picture is.
#include "common/groups.glsl"

layout(local_size_x_id = 3) in;
layout(constant_id = 4) const uint ROWS = 256;
layout(constant_id = 5) const uint PITCH = 16;

#define LANES gl_WorkGroupSize.x

const uint COPIES = PITCH / CHANNELS;

#ifndef OTHER_WORDS
#define OTHER_WORDS 0 // After the counters, for the includer's own use. An array cannot be empty.
#endif

shared uint counters[ROWS * PITCH + OTHER_WORDS];

void clear_counters(uint values) {
    for (uint at = LANE; at < values * PITCH; at += LANES)
        counters[at] = 0;
    barrier();
}

// This lane's place in each row.
uint own_column(uint channel) {
    return LANE % 32 / CHANNELS % COPIES * CHANNELS + channel;
}

void count(uint value, uint column) {
    atomicAdd(counters[value * PITCH + column], 1);
}

// After a barrier. Each lane starts at its own copy, again for the banks. Unrolled, this would
// take so many registers that only one workgroup fits a core.
uint total_of(uint value, uint channel) {
    uint total = 0;
    [[dont_unroll]] for (uint copy = 0; copy < COPIES; copy++)
        total += counters[value * PITCH + (copy + LANE / CHANNELS) % COPIES * CHANNELS + channel];
    return total;
}
