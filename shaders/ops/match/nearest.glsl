// What the matcher's passes share. A neighbour is a uvec2: a key, and an index in the other list.
// The key is a Hamming distance, the bits of an L1 distance, or the bits of a squared L2 distance.
//
// The buffer of neighbours holds rows with one entry for each query, so that lanes read together:
// first a row for each rank of the result, and one of counts; then the same for each segment.
#ifndef MATCH_NEAREST_GLSL
#define MATCH_NEAREST_GLSL

#include "common/groups.glsl"

const uint NORM_L1 = 2, NORM_L2 = 4, NORM_HAMMING = 6;
const uint NO_KEY = 0x7f800000; // Infinity. Every NaN lies above it.

#define MATCH_VALUES(BINDING)                                                                      \
    layout(std140, binding = BINDING) uniform vks_match_values {                                   \
        uint farthest_key;                                                                         \
        float ratio;                                                                               \
    };

float distance_of(uint key, uint norm) {
    float value = uintBitsToFloat(key);
    return norm == NORM_HAMMING ? float(key) : norm == NORM_L1 ? value : sqrt(value);
}

// One sweep finds the next K ranks, from `first_rank`, of the `ranks` that are wanted.
#ifdef SWEEP
layout(constant_id = 0) const uint K = 2;

layout(push_constant) uniform vks_match_search_push {
    uint max_queries, max_train, segments, ranks, first_rank;
    uint mask_query_step, mask_train_step, first_group;
};

uvec2 nearest[K];

void clear_nearest() {
    for (uint i = 0; i < K; i++)
        nearest[i] = uvec2(NO_KEY, 0);
}

// Candidates come in the order of their indices, so a tie goes to the lower.
void insert_nearest(uvec2 candidate) {
    for (uint i = K - 1; i > 0; i--)
        nearest[i] = candidate.x < nearest[i - 1].x ? nearest[i - 1]
                     : candidate.x < nearest[i].x   ? candidate
                                                    : nearest[i];
    nearest[0] = candidate.x < nearest[0].x ? candidate : nearest[0];
}

uint segment_row(uint segment, uint rank) {
    return (ranks + 1 + segment * (K + 1) + rank) * max_queries;
}
#endif

#endif
