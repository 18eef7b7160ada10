// A workgroup's counters in shared memory. Each cell has 2^copy_bits copies, which neighbouring
// lanes use in turn: with 32, no two lanes meet in a bank, however flat the picture is.
#include "common/groups.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint COUNTERS = 4096;

#define LANES gl_WorkGroupSize.x

shared uint counters[COUNTERS];

void clear_counters(uint cells, uint copy_bits) {
    for (uint at = LANE; at < cells << copy_bits; at += LANES)
        counters[at] = 0;
    barrier();
}

void count(uint cell, uint copy_bits) {
    atomicAdd(counters[(cell << copy_bits) + (LANE & ((1 << copy_bits) - 1))], 1);
}

// After a barrier. Each lane starts at another copy, again for the banks.
uint cell_total(uint cell, uint copy_bits) {
    uint total = 0, last = (1 << copy_bits) - 1;
    for (uint copy = 0; copy <= last; copy++)
        total += counters[(cell << copy_bits) + ((copy + LANE) & last)];
    return total;
}
