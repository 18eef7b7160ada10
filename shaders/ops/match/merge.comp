#version 450
#extension GL_GOOGLE_include_directive : require
// A lane merges what the segments found for its query into the next ranks of the result.
#define SWEEP
#include "ops/match/nearest.glsl"

layout(local_size_x = 128) in;

layout(std430, binding = 0) readonly buffer Queries { uint query_count; };
layout(std430, binding = 1) buffer Neighbours { uvec2 neighbours[]; };

const uint BATCH = 8 / K; // Segments whose loads are in flight together.

void main() {
    uint query = GROUP * 128 + LANE, within = 0;
    if (query >= min(query_count, max_queries))
        return;
    clear_nearest();
    for (uint first = 0; first < segments; first += BATCH) {
        uvec2 loaded[BATCH * (K + 1)];
        for (uint i = 0; i < BATCH * (K + 1); i++)
            loaded[i] =
                neighbours[segment_row(min(first + i / (K + 1), segments - 1), i % (K + 1)) +
                           query];
        for (uint i = 0; i < BATCH * (K + 1); i++) {
            if (first + i / (K + 1) >= segments)
                continue;
            if (i % (K + 1) == K)
                within += loaded[i].x;
            else
                insert_nearest(loaded[i]);
        }
    }
    for (uint i = 0; i < K; i++)
        if (first_rank + i < ranks)
            neighbours[(first_rank + i) * max_queries + query] = nearest[i];
    if (first_rank == 0)
        neighbours[ranks * max_queries + query] = uvec2(within, 0);
}
