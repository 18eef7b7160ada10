#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Replaces the sums of each band with those of all bands above it. A workgroup takes four quads,
// with 32 lanes down each.
#include "ops/pixels/integral.glsl"

layout(std430, binding = 1) buffer Sums { Values sums[]; };

shared Values totals[128];

const uint IN_FLIGHT = 6;

#define EACH_LOADED [[unroll]] for (uint i = 0; i < IN_FLIGHT; i++)

void read_sums(uint quad, uint band, uint end, out Values loaded[IN_FLIGHT]) {
    EACH_LOADED loaded[i] = sums[min(band + i, end - 1) * quads + quad];
}

void main() {
    uint quad = GROUP * 4 + LANE % 4, share = (bands + 31) / 32, first = LANE / 4 * share;
    uint end = min(first + share, bands);
    Values total = Values(0), loaded[IN_FLIGHT];
    for (uint band = first; band < end; band += IN_FLIGHT) {
        read_sums(quad, band, end, loaded);
        EACH_LOADED total += band + i < end ? loaded[i] : Values(0);
    }
    totals[LANE] = total;
    barrier();
    Values above = Values(0);
    for (uint lane = LANE % 4; lane < LANE; lane += 4)
        above += totals[lane];
    for (uint band = first; band < end; band += IN_FLIGHT) {
        read_sums(quad, band, end, loaded);
        EACH_LOADED {
            if (band + i < end)
                sums[(band + i) * quads + quad] = above;
            above += loaded[i];
        }
    }
}
