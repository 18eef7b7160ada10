#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Sums each column of each band.
#include "ops/pixels/integral.glsl"

layout(std430, binding = 1) writeonly buffer Sums { Values sums[]; };

void main() {
    uint index = GROUP * 128 + LANE, band = index / quads, quad = index % quads;
    if (band >= bands)
        return;
    Quad pixels[BAND];
    read_band(quad, band, pixels);
    Values sum = Values(0);
    EACH_ROW sum += values_of(pixels[row]);
    sums[index] = sum;
}
