// The pixels of a level, from the frame or from the pyramid. The pyramid has a word for each pixel,
// with the channels in the frame's order.
#include "ops/fhog/tables.glsl"
#include "passes/frame/pixel.glsl"

layout(constant_id = 2) const bool ONE_CHANNEL = false;
layout(constant_id = 3) const uint NEXT_COLUMN = 1;

// Each channel plus BYTE_BIAS. On NVIDIA, this is several times faster than a conversion.
const float BYTE_BIAS = 8388608.0;

vec3 biased_channels(uint pixel) {
    return uintBitsToFloat(uvec3(pixel, pixel >> 8, pixel >> 16) & 255 | 0x4b000000u);
}
