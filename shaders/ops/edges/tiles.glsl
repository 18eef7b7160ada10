// What Canny's passes share. A workgroup has a tile of 64 x 32 pixels, and each lane 4 x 4 of them.
// The buffer of nodes covers whole tiles, row by row.
#include "common/groups.glsl"

layout(local_size_x = 128) in;

layout(push_constant) uniform vks_canny_push {
    ivec2 size, tiles;
    uint source_stride, last_source_word, target_words;
};

const ivec2 TILE_BLOCKS = ivec2(32, 16);

ivec2 first_block(uint tile) {
    return ivec2(tile % uint(tiles.x), tile / uint(tiles.x)) * TILE_BLOCKS;
}

// The first of this lane's 2 x 2 blocks, within the tile.
ivec2 lane_block() {
    return 2 * ivec2(LANE % 16, LANE / 16);
}

uint node_index(ivec2 block) {
    return block.y * tiles.x * TILE_BLOCKS.x + block.x;
}

bool past_last_tile() {
    return GROUP >= tiles.x * tiles.y;
}
