// The push constants of all of CLAHE's passes.
layout(push_constant) uniform vks_clahe_push {
    uint width, height, source_stride, row_words;
    uint tiles_across, tiles_down, tile_width, tile_height;
    uint pieces, piece_rows;
    uint lane_rows;
    float level_scale, per_tile_width, per_tile_height;
};
