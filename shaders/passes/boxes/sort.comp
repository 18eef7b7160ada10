#version 450
#extension GL_GOOGLE_include_directive : require
// Sorts each chunk of keys with a bitonic network, so that ranking a long list can search them.

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint CHUNK = 1024;

layout(push_constant) uniform vks_boxes_sort_push { uint hits_size; };

#define HITS_BINDING 0
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"

shared uvec2 keys[CHUNK];

void main() {
    uint first = GROUP * CHUNK, count = HITS(HIT_COUNT);
    if (first >= count)
        return;
    for (uint i = LANE; i < CHUNK; i += 128)
        keys[i] = first + i < count ? load_key(first + i) : LAST_KEY;
    barrier();
    for (uint sorted = 2; sorted <= CHUNK; sorted *= 2) {
        for (uint gap = sorted / 2; gap > 0; gap /= 2) {
            for (uint pair = LANE; pair < CHUNK / 2; pair += 128) {
                uint low = 2 * pair - (pair & (gap - 1));
                uvec2 a = keys[low], b = keys[low + gap];
                if (precedes(b, a) == ((low & sorted) == 0)) {
                    keys[low] = b;
                    keys[low + gap] = a;
                }
            }
            barrier();
        }
    }
    for (uint i = LANE; i < CHUNK && first + i < count; i += 128)
        store_key(first + i, keys[i]);
}
