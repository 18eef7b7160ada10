#version 450
#extension GL_GOOGLE_include_directive : require
// Empties the list of hits, and copies the slot's thresholds beside it: later parts may use other
// slots, and the slot's memory may be slow to read.

layout(local_size_x = 16) in;

layout(push_constant) uniform vks_boxes_begin_push { uint hits_size; };

#define HITS_BINDING 0
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"

layout(std140, binding = 1) uniform vks_hit_values { uvec4 thresholds[2]; };

void main() {
    uint model = LANE - THRESHOLDS;
    HITS(LANE) = model < 8 ? thresholds[model / 4 % 2][model % 4] : 0;
}
