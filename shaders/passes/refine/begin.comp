#version 450
#extension GL_GOOGLE_include_directive : require
// Empties a refined model's list of hits, gives it the threshold for proposals, and clears the bits
// of both thinnings.

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_refine_begin_push {
    uint hits_size, first_bits, bit_words;
    float threshold;
};

#define HITS_BINDING 0
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"

void main() {
    if (LANE < KEYS)
        HITS(LANE) = LANE - THRESHOLDS < 8 ? floatBitsToUint(threshold) : 0;
    for (uint i = LANE; i < bit_words; i += 128)
        HITS(first_bits + i) = 0;
}
