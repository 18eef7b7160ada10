#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Makes a chain of pyramid levels, each from the one before. A pass for each level would spend most
// of its time waiting, so a workgroup takes one tile down the whole chain in shared memory. It
// computes a margin again, on the left and on top, and stores only the pixels that it owns.
#include "ops/fhog/blend.glsl"

layout(local_size_x_id = 4) in;
layout(constant_id = 5) const uint TILE_COLUMNS = 64;
layout(constant_id = 6) const uint TILE_ROWS = 32;
layout(constant_id = 7) const uint ROWS_AT_ONCE = 4; // Whose loads a lane has in flight.

const uint MOST_LEVELS = 8;
const uint ROW_STEP = gl_WorkGroupSize.x / TILE_COLUMNS;

// Levels take turns between two tiles. The second only gets levels that have shrunk.
const uint SECOND_TILE = TILE_COLUMNS * TILE_ROWS;
shared uint tiles[SECOND_TILE + TILE_COLUMNS * (TILE_ROWS * 5 / 6 + 2)];
shared vks_fhog_tap row_taps[2][TILE_ROWS];

struct Level {
    vks_fhog_span columns, rows;
    vks_fhog_ring ring;
    vks_fhog_resize resize;
};
shared Level chain[MOST_LEVELS];

// This lane's column, and one of the rows for all lanes to share.
void load_taps(uint depth_index, out vks_fhog_tap column, out vks_fhog_tap row) {
    vks_fhog_resize resize = chain[depth_index].resize;
    uint x = chain[depth_index].columns.begin + LANE % TILE_COLUMNS;
    uint y = chain[depth_index].rows.begin + LANE % TILE_ROWS;
    column = load_tap(resize.column_taps + min(x, resize.width - 1));
    row = load_tap(resize.row_taps + min(y, resize.height - 1));
}

void keep(Level level, uint tile, uint row, uint pixel) {
    uint x = level.columns.begin + LANE % TILE_COLUMNS, y = level.rows.begin + row;
    tiles[tile + row * TILE_COLUMNS + LANE % TILE_COLUMNS] = pixel;
    if (x >= level.columns.own && y >= level.rows.own)
        pyramid[ITEM * pyramid_size + row_in(level.ring, y) + x] = pixel;
}

uint rows_of_lane(Level level) {
    bool inside = level.columns.begin + LANE % TILE_COLUMNS < level.columns.end;
    return inside ? level.rows.end - level.rows.begin : 0;
}

uint blend_from_source(vks_fhog_ring source, vks_fhog_tap column, vks_fhog_tap row) {
    uvec2 rows = ITEM * source_size + uvec2(row_in(source, row.first), row_in(source, row.second));
    uvec4 at = rows.xxyy + uvec2(column.first, column.second).xyxy * NEXT_COLUMN;
    return blend(uvec4(read_pixel(at.x), read_pixel(at.y), read_pixel(at.z), read_pixel(at.w)),
                 column, row);
}

void resize_source(vks_fhog_ring source, vks_fhog_tap column) {
    Level level = chain[0];
    uint rows = rows_of_lane(level);
    [[dont_unroll]] for (uint first = LANE / TILE_COLUMNS; first < rows;
                         first += ROWS_AT_ONCE * ROW_STEP) {
        uint pixels[ROWS_AT_ONCE];
        EACH(i, ROWS_AT_ONCE)
            pixels[i] =
                blend_from_source(source, column, row_taps[0][min(first + i * ROW_STEP, rows - 1)]);
        EACH(i, ROWS_AT_ONCE)
            if (first + i * ROW_STEP < rows)
                keep(level, 0, first + i * ROW_STEP, pixels[i]);
    }
}

void resize_tile(uint depth_index, vks_fhog_tap column) {
    Level level = chain[depth_index];
    uint rows = rows_of_lane(level), turn = depth_index % 2;
    uint corner = (1 - turn) * SECOND_TILE - chain[depth_index - 1].columns.begin -
                  chain[depth_index - 1].rows.begin * TILE_COLUMNS;
    uvec2 sides = corner + uvec2(column.first, column.second);
    [[dont_unroll]] for (uint y = LANE / TILE_COLUMNS; y < rows; y += ROW_STEP) {
        vks_fhog_tap row = row_taps[turn][y];
        uvec4 at = uvec2(row.first, row.second).xxyy * TILE_COLUMNS + sides.xyxy;
        uvec4 corners = uvec4(tiles[at.x], tiles[at.y], tiles[at.z], tiles[at.w]);
        keep(level, turn * SECOND_TILE, y, blend(corners, column, row));
    }
}

void main() {
    if (GROUP >= groups)
        return;
    vks_fhog_ring source = load_ring(source_ring);
    if (LANE < depth)
        chain[LANE] = Level(load_span(column_spans + GROUP % tiles_across * depth + LANE),
                            load_span(row_spans + GROUP / tiles_across * depth + LANE),
                            load_ring(levels + 2 * LANE + 1), load_resize(levels + 2 * LANE));
    barrier();
    vks_fhog_tap next_column, next_row;
    load_taps(0, next_column, next_row);
    [[dont_unroll]] for (uint i = 0; i < depth; i++) {
        vks_fhog_tap column = next_column;
        if (LANE < TILE_ROWS)
            row_taps[i % 2][LANE] = next_row;
        load_taps(min(i + 1, depth - 1), next_column, next_row);
        barrier();
        if (i == 0)
            resize_source(source, column);
        else
            resize_tile(i, column);
    }
}
