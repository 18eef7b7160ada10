#version 450
#extension GL_GOOGLE_include_directive : require
// Joins edges across the top and left sides of each tile. A lane has one pair of blocks.
#include "ops/edges/tiles.glsl"

layout(std430, binding = 0) coherent buffer Forest { uint nodes[]; };
#include "ops/edges/forest.glsl"

const uint SEAM_BLOCKS = TILE_BLOCKS.x + TILE_BLOCKS.y;

void main() {
    uint pair = GROUP * 128 + LANE, tile = pair / (3 * SEAM_BLOCKS);
    int along = int(pair / 3 % SEAM_BLOCKS), slant = int(pair % 3) - 1;
    bool top = along < TILE_BLOCKS.x;
    ivec2 direction = top ? ivec2(slant, -1) : ivec2(-1, slant);
    ivec2 block = first_block(tile) + (top ? ivec2(along, 0) : ivec2(0, along - TILE_BLOCKS.x));
    bool inside = all(lessThan(uvec2(block + direction), uvec2(tiles * TILE_BLOCKS)));
    if (tile >= tiles.x * tiles.y || !inside)
        return;
    uint own = nodes[node_index(block)], other = nodes[node_index(block + direction)];
    if (touches(own, other, direction))
        join(parent_of(own), parent_of(other));
}
