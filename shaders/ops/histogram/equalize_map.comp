#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Replaces each byte with its entry in a table.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;

IMAGE_INPUT(source, 0)
layout(std430, binding = 1) readonly buffer Table { uint table[]; };
IMAGE_OUTPUT(target, 2)

layout(push_constant) uniform vks_equalize_map_push {
    uint quads, row_quads, source_stride, target_stride;
};

shared uint levels[256];

void main() {
    levels[LANE] = table[LANE];
    levels[LANE + 128] = table[LANE + 128];
    barrier();
    uint end = min(GROUP * 512 + 512, quads);
    for (uint at = GROUP * 512 + LANE; at < end; at += 128) {
        uint y = at / row_quads, x = at % row_quads * 16, row = y * target_stride;
        uvec4 quad = source_quad(y * source_stride + x);
        [[unroll]] for (uint i = 0; i < 4; i++) {
            uvec4 old = unpack_bytes(quad[i]);
            quad[i] = pack_bytes(uvec4(levels[old.x], levels[old.y], levels[old.z], levels[old.w]));
        }
        target_put_quad(row + x, quad, row + target_stride);
    }
}
