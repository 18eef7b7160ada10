#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "vksight/boxes.glsl"
// One instance for each box: a strip of ten vertices, outer and inner in turn, around its edge.

layout(std430, binding = 1) readonly buffer Boxes {
    vks_box_list list;
    vks_box boxes[];
};

const vec2 CORNERS[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

void main() {
    vks_box box = boxes[gl_InstanceIndex];
    vec2 corner = CORNERS[gl_VertexIndex / 2 % 4];
    float inset = (gl_VertexIndex % 2) * max(2.0, floor(scene_unit() / 180.0));
    vec2 outer = vec2(box.x, box.y) + corner * vec2(box.width, box.height);
    gl_Position = clip_position(outer + (1.0 - 2.0 * corner) * inset);
}
