#version 450
#extension GL_GOOGLE_include_directive : require
// Copies an image from a buffer into a storage image of TEXEL_FORMAT. A shader that names no format
// would need an optional feature.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint CHANNELS = 1;
layout(constant_id = 1) const bool FLOATS = false;

IMAGE_INPUT(source, 0)
layout(binding = 1, TEXEL_FORMAT) writeonly uniform image2D target;

layout(push_constant) uniform vks_store_push { uint width, height, source_stride; };

float read_element(uint y, uint index) {
    uint row = y * source_stride;
    return FLOATS ? source_f32(row + 4 * index) : float(source_u8(row + index)) / 255;
}

void main() {
    uint index = GROUP * 128 + LANE;
    uvec2 at = uvec2(index % width, index / width);
    if (at.y >= height || any(greaterThanEqual(at, uvec2(imageSize(target)))))
        return;
    vec4 texel = vec4(0, 0, 0, 1);
    for (uint channel = 0; channel < CHANNELS; channel++)
        texel[channel] = read_element(at.y, at.x * CHANNELS + channel);
    imageStore(target, ivec2(at), CHANNELS == 1 ? texel.rrra : texel);
}
