#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Sums each column of each band.
#include "ops/pixels/integral.glsl"

layout(std430, binding = 1) writeonly buffer Sums { Values sums[]; };

void main() {
    uint index = GROUP * 128 + LANE, band = index / runs, run = index % runs;
    if (band >= bands)
        return;
    Run pixels[BAND];
    read_band(run, band, pixels);
    Values sum = Values(0);
    EACH_ROW sum += values_of(pixels[row]);
    sums[index] = sum;
}
