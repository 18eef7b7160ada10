#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// If there are more hits than the capacity, keeps the strongest.

layout(local_size_x_id = 0) in;

layout(push_constant) uniform vks_boxes_select_push { uint hits_size, capacity; };

#define HITS_BINDING 0
#define HITS_SIZE hits_size
#define HITS_ACCESS coherent
#include "passes/boxes/hits.glsl"
#include "passes/boxes/select.glsl"

void main() {
    uint count = HITS(HIT_COUNT);
    if (count <= capacity)
        return;
    keep_strongest(count);
    if (LANE == 0) {
        HITS(DISCARDED_COUNT) += count - capacity;
        HITS(HIT_COUNT) = capacity;
    }
}
