#version 450
#extension GL_GOOGLE_include_directive : require
// cv::cvtColor to grey. Each word of the result comes from CHANNELS words of the source.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint CHANNELS = 4;
layout(constant_id = 1) const bool FLOATS = false;

IMAGE_INPUT(source, 0)
IMAGE_OUTPUT(target, 1)

layout(push_constant) uniform vks_grey_push {
    uint words, row_words, source_stride;
    bool blue_first;
};

// BT.601's weights, in OpenCV's 15 bits.
uint grey_byte(uint pixel) {
    uvec3 weights = blue_first ? uvec3(3735, 19235, 9798) : uvec3(9798, 19235, 3735);
    uvec3 terms = unpack_bytes(pixel).xyz * weights;
    return (terms.x + terms.y + terms.z + 16384) >> 15;
}

uint grey_word(uint address) {
    if (CHANNELS == 1)
        return source_word(address);
    uvec4 quad = CHANNELS == 4 ? source_quad(address)
                               : uvec4(source_word(address), source_word(address + 4),
                                       source_word(address + 8), 0);
    if (FLOATS) {
        vec3 colour = uintBitsToFloat(blue_first ? quad.zyx : quad.xyz);
        return floatBitsToUint(dot(colour, vec3(0.299, 0.587, 0.114)));
    }
    if (CHANNELS == 3)
        quad.yzw = uvec3(join_words(quad.x, quad.y, 3), join_words(quad.y, quad.z, 2), quad.z >> 8);
    return pack_bytes(
        uvec4(grey_byte(quad.x), grey_byte(quad.y), grey_byte(quad.z), grey_byte(quad.w)));
}

void main() {
    uint end = min(GROUP * 512 + 512, words);
    for (uint at = GROUP * 512 + LANE; at < end; at += 128)
        target_words[at] =
            grey_word(at / row_words * source_stride + at % row_words * 4 * CHANNELS);
}
