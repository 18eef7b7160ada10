// Prefix sums over a workgroup. Define LANES, a multiple of 16, first. Scanned may be a uvec.
#ifndef COMMON_SCAN_GLSL
#define COMMON_SCAN_GLSL

#include "common/groups.glsl"

#ifndef Scanned
#define Scanned uint
#endif

shared Scanned scan_values[LANES], scan_teams[LANES / 16];

// The sum of `value` over the lanes before this one, and over all. Every lane must call it.
Scanned scan(Scanned value, out Scanned total) {
    scan_values[LANE] = value;
    barrier();
    Scanned before = Scanned(0);
    uint team = LANE / 16;
    for (uint i = 0; i < 15; i++)
        before += i < LANE % 16 ? scan_values[16 * team + i] : Scanned(0);
    if (LANE % 16 == 15)
        scan_teams[team] = before + value;
    barrier();
    total = Scanned(0);
    for (uint i = 0; i < LANES / 16; i++) {
        before += i < team ? scan_teams[i] : Scanned(0);
        total += scan_teams[i];
    }
    return before;
}

#endif
