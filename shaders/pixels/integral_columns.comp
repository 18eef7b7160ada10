#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Replaces the sums of each band with those of all bands above it. A workgroup takes two runs, with
// 64 lanes down each.
#include "pixels/integral.glsl"

layout(std430, binding = 1) buffer Sums { Values sums[]; };

shared Values totals[128];

void main() {
    uint run = GROUP * 2 + LANE % 2, share = (bands + 63) / 64, first = LANE / 2 * share;
    uint end = run < runs ? min(first + share, bands) : 0;
    Values total = Values(0);
    for (uint band = first; band < end; band++)
        total += sums[band * runs + run];
    totals[LANE] = total;
    barrier();
    Values above = Values(0);
    for (uint lane = LANE % 2; lane < LANE; lane += 2)
        above += totals[lane];
    for (uint band = first; band < end; band++) {
        Values own = sums[band * runs + run];
        sums[band * runs + run] = above;
        above += own;
    }
}
