// A workgroup's counters in shared memory. Each cell has 2^COPY_BITS copies, which neighbouring
// lanes use in turn: with 32, no two lanes meet in a bank, however flat the picture is.
#include "common/groups.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint COUNTERS = 4096;
layout(constant_id = 2) const uint COPY_BITS = 4;

#define LANES gl_WorkGroupSize.x

shared uint counters[COUNTERS];

void clear_counters(uint cells) {
    for (uint at = LANE; at < cells << COPY_BITS; at += LANES)
        counters[at] = 0;
    barrier();
}

void count(uint cell, uint amount) {
    atomicAdd(counters[(cell << COPY_BITS) + (LANE & ((1 << COPY_BITS) - 1))], amount);
}

// After a barrier. Each lane starts at another copy, again for the banks. Unrolled, this would
// take so many registers that only one workgroup fits a core.
uint cell_total(uint cell) {
    uint total = 0, last = (1 << COPY_BITS) - 1;
    [[dont_unroll]] for (uint copy = 0; copy <= last; copy++)
        total += counters[(cell << COPY_BITS) + ((copy + LANE) & last)];
    return total;
}
