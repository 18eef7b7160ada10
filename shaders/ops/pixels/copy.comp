#version 450
#extension GL_GOOGLE_include_directive : require
// Copies words, with four 16-byte loads in flight for each lane.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;

IMAGE_INPUT(source, 0)
IMAGE_OUTPUT(target, 1)

layout(push_constant) uniform vks_copy_push { uint words; };

void main() {
    uint start = GROUP * 2048;
    if (start + 2048 > words) {
        for (uint at = start + LANE; at < words; at += 128)
            target_words[at] = source_words[at];
        return;
    }
    uint at = start / 4 + LANE;
    uvec4 quads[4];
    for (uint i = 0; i < 4; i++)
        quads[i] = source_quads[at + 128 * i];
    for (uint i = 0; i < 4; i++)
        target_quads[at + 128 * i] = quads[i];
}
