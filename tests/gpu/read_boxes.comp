#version 450
#extension GL_GOOGLE_include_directive : require
// Reads a box list by the names in boxes.glsl, and writes its fields backwards.
#include "vksight/boxes.glsl"

layout(local_size_x = 1) in;
layout(std430, binding = 0) readonly buffer Boxes {
    vks_box_list list;
    vks_box boxes[];
};
layout(std430, binding = 1) writeonly buffer Fields { uvec4 fields[]; };

void main() {
    fields[0] = uvec4(0, 0, list.truncated, list.hit_count);
    fields[1] = uvec4(list.first_instance, list.first_vertex, list.count, list.vertex_count);
    for (uint i = 0; i < list.count; i++) {
        vks_box box = boxes[i];
        fields[2 * i + 2] = uvec4(box.members, box.level, box.model, floatBitsToUint(box.score));
        fields[2 * i + 3] = uvec4(box.height, box.width, box.y, box.x);
    }
}
