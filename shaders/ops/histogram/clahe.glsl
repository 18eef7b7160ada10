// The push constants of all of CLAHE's passes.
layout(push_constant) uniform Push {
    uint width, height, source_stride, row_words;
    uint tiles_across, tiles_down, tile_width, tile_height;
    uint parts, part_rows; // Of a tile: each has its own histogram.
    uint strip_rows;
    float level_scale, per_tile_width, per_tile_height;
};
