// The table of src/ops/orb/levels.h, and the lists that ORB's passes hand on.
//
//   counts        Counts, at the start of the buffer of corners
//   corners       for each level, in any order: y << 16 | x, and the FAST strength
//   shortlist     those that get a Harris response: the position, and the response's key
//   work          Chosen for each level, then the chosen of the shortlist, then the pyramid
#ifndef ORB_LEVELS_GLSL
#define ORB_LEVELS_GLSL

#include "common/groups.glsl"

const uint MAX_LEVELS = 16;

struct Level {
    ivec2 size;
    uint offset, stride; // In bytes of the work buffer.
    uint first_corner;   // In both lists.
    uint first_chosen;   // In pairs of words of the work buffer.
    uint share;
    float scale;
};

layout(std430, binding = 0) readonly buffer Table {
    Level levels[MAX_LEVELS];
    uvec2 pattern[128]; // Each word is a test: x, y, x, y, as signed bytes.
    uint taps[];
};

#define COUNTS                                                                                     \
    uint corner_counts[MAX_LEVELS], shortlist_counts[MAX_LEVELS], histograms[MAX_LEVELS * 256];

// A pass over all levels gives each a run of its workgroups.
#ifdef LEVEL_GROUPS
layout(push_constant) uniform Push {
    uint group_ends[MAX_LEVELS];
    int margin;
};

// False past the last run. Otherwise this is workgroup `index` of the `count` that `level` has.
bool find_level(out uint level, out uint index, out uint count) {
    uint first = 0, end = group_ends[0];
    level = 0;
    for (uint i = 1; i < MAX_LEVELS; i++) {
        if (GROUP >= group_ends[i - 1]) {
            level = i;
            first = group_ends[i - 1];
            end = group_ends[i];
        }
    }
    index = GROUP - first;
    count = end - first;
    return GROUP < end;
}
#endif

ivec2 unpack_position(uint position) {
    return ivec2(position & 0xffff, position >> 16);
}

#endif
