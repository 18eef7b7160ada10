// Prefix sums over a workgroup. Define LANES, a multiple of 16, first.
#ifndef COMMON_SCAN_GLSL
#define COMMON_SCAN_GLSL

#include "common/groups.glsl"

shared uint scan_values[LANES], scan_runs[LANES / 16];

// The sum of `value` over the lanes before this one, and over all. Every lane must call it.
uint scan(uint value, out uint total) {
    scan_values[LANE] = value;
    barrier();
    uint before = 0, run = LANE / 16;
    for (uint i = 0; i < 15; i++)
        before += i < LANE % 16 ? scan_values[16 * run + i] : 0;
    if (LANE % 16 == 15)
        scan_runs[run] = before + value;
    barrier();
    total = 0;
    for (uint i = 0; i < LANES / 16; i++) {
        before += i < run ? scan_runs[i] : 0;
        total += scan_runs[i];
    }
    return before;
}

#endif
