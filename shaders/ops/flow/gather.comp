#version 450
#extension GL_GOOGLE_include_directive : require
// Copies an input into the buffer of the pyramids, as rows of whole quads.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;
IMAGE_INPUT(source, 0)
layout(std430, binding = 1) writeonly buffer Target { uvec4 target[]; };
layout(push_constant) uniform vks_flow_gather_push {
    uint source_stride, row_quads, quad_count, first_quad;
};

void main() {
    uint index = GROUP * 128 + LANE;
    if (index < quad_count)
        target[first_quad + index] =
            source_quad(index / row_quads * source_stride + index % row_quads * 16);
}
