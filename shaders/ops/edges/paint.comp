#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Writes 255 for the pixels of every block that is joined to a strong one.
#include "ops/edges/tiles.glsl"

layout(std430, binding = 0) readonly buffer Forest { uint nodes[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };

#define READ_ONLY_FOREST
#include "ops/edges/forest.glsl"

void main() {
    ivec2 first = first_block(GROUP) + lane_block(), corner = 2 * first;
    if (past_last_tile() || any(greaterThanEqual(corner, size)))
        return;
    uvec4 blocks;
    [[unroll]] for (int i = 0; i < 4; i++)
        blocks[i] = nodes[node_index(first + ivec2(i % 2, i / 2))];
    [[unroll]] for (int i = 0; i < 4; i++)
        blocks[i] = parent_of(find_root(parent_of(blocks[i]))) == STRONG ? blocks[i] : 0;
    [[unroll]] for (int row = 0; row < 4; row++) {
        uvec2 pixels = (row < 2 ? blocks.xy : blocks.zw) >> 2 * (row % 2) & 3;
        uint spread = (pixels.x | pixels.y << 2) * 0x204081 & 0x1010101; // A bit to each byte.
        if (corner.y + row < size.y)
            target[(corner.y + row) * target_words + corner.x / 4] = spread * 255;
    }
}
