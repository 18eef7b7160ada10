#version 450
#extension GL_GOOGLE_include_directive : require
// Fills the first words of a buffer. A transfer command would need barriers of another kind.
#include "common/groups.glsl"

layout(local_size_x = 128) in;

layout(std430, binding = 0) writeonly buffer Target { uint words[]; };

layout(push_constant) uniform vks_clear_push { uint count, value; };

void main() {
    uint index = GROUP * 128 + LANE;
    if (ITEM == 0 && index < count)
        words[index] = value;
}
