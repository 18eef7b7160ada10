#version 450
#extension GL_GOOGLE_include_directive : require
// Comes before each part of a plan. Unless the part before it ran last, the working memory holds
// anything, so this part's passes get no workgroups, and a last part's output is left empty.
#include "common/groups.glsl"

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_part_gate_push {
    uint part, next_part, dispatch_words;
    uint items, item_words;
    uint empty[8];
};

layout(std430, binding = 0) buffer Sequence {
    uint due_part;
    uint full_dispatches[];
};
layout(std430, binding = 1) writeonly buffer Dispatches { uint dispatches[]; };
layout(std430, binding = 2) writeonly buffer Result { uint result[]; };

shared bool runs;

void main() {
    if (LANE == 0) {
        runs = part == 0 || part == due_part;
        due_part = runs ? next_part : 0;
    }
    barrier();
    for (uint i = LANE; i < dispatch_words; i += 128)
        dispatches[i] = runs ? full_dispatches[i] : 0;
    for (uint i = LANE; !runs && i < 8 * items; i += 128)
        result[i / 8 * item_words + i % 8] = empty[i % 8];
}
