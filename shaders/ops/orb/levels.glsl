// The table of src/ops/orb/interface.h, and the lists that ORB's passes hand on.
//
//   counts        COUNTS, at the start of the buffer of corners
//   corners       for each level, in any order: y << 16 | x, and the FAST strength
//   shortlist     those that get a Harris response: the position, and the response's key
//   work          each level's counts of chosen and found corners, the chosen, and the pyramid
#ifndef ORB_LEVELS_GLSL
#define ORB_LEVELS_GLSL

#include "common/groups.glsl"

const uint MAX_LEVELS = 16;

struct vks_orb_level {
    ivec2 size;
    uint offset, stride, first_corner, first_chosen, share;
    float scale;
};

layout(std430, binding = 0) readonly buffer vks_orb_table {
    vks_orb_level levels[MAX_LEVELS];
    uvec2 pattern[128]; // Each word is a test: x, y, x, y, as signed bytes.
    uint taps[];
};

#define COUNTS                                                                                     \
    uint corner_counts[MAX_LEVELS], shortlist_counts[MAX_LEVELS], histograms[MAX_LEVELS * 256];

// A pass over all levels gives each level a range of its workgroups.
#ifdef LEVEL_GROUPS
layout(push_constant) uniform vks_orb_levels_push {
    uint group_ends[MAX_LEVELS];
    int margin;
};

// False past the last range. Otherwise this is workgroup `index` of the `count` that `level` has.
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
