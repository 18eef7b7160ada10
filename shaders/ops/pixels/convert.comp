#version 450
#extension GL_GOOGLE_include_directive : require
// cv::Mat::convertTo between bytes and floats, in chunks of four elements.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 0) const bool FROM_FLOAT = false;
layout(constant_id = 1) const bool TO_FLOAT = true;

IMAGE_INPUT(source, 0)
IMAGE_OUTPUT(target, 1)

layout(push_constant) uniform vks_convert_push {
    uint chunks, row_chunks, source_stride, target_stride;
    float scale, delta;
};

void main() {
    uint end = min(GROUP * 512 + 512, chunks);
    for (uint at = GROUP * 512 + LANE; at < end; at += 128) {
        uint y = at / row_chunks, chunk = at % row_chunks, row = y * target_stride;
        vec4 values = FROM_FLOAT ? uintBitsToFloat(source_quad(y * source_stride + 16 * chunk))
                                 : vec4(unpack_bytes(source_word(y * source_stride + 4 * chunk)));
        // Never fused, so that every device rounds alike.
        precise vec4 scaled = values * scale + delta;
        if (TO_FLOAT) {
            target_put_quad(row + 16 * chunk, floatBitsToUint(scaled), row + target_stride);
        } else {
            vec4 clamped = mix(vec4(0), min(scaled, 255), greaterThan(scaled, vec4(0)));
            target_words[at] = pack_bytes(uvec4(roundEven(clamped)));
        }
    }
}
