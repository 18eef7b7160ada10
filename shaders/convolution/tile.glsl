// A tile of 64 x 32 results, for tensors and images alike. x runs along memory, where taps lie
// `tap_step` elements apart. A lane sums 16 results of a column, so that each value it takes from
// shared memory serves up to TAP_ROWS of them. A kernel too large for the tile's halo is applied
// in pieces.
//
// The including shader declares `taps` and `tap_step`, and defines the three functions below.
#include "common/groups.glsl"

layout(local_size_x = 128) in;

layout(constant_id = 0) const uint HALO = 8;     // Columns beyond the results': 0 or a power of 2.
layout(constant_id = 1) const uint TAP_ROWS = 3; // The height of a piece. It is odd.
layout(constant_id = 2) const bool WHOLE = true; // No piece is less high than that.
layout(constant_id = 3) const uint PLANES = 1;   // Planes of the kernel that one tile serves.
layout(constant_id = 4) const bool SEPARABLE = false;

// Column by column, plane by plane. If separable, the row and then the column.
layout(std140, binding = 2) uniform Weights { vec4 weights[1024]; };

const uint COLUMNS = 64, ROWS = 32, RUN = 16;
const uint PITCH = COLUMNS + HALO, TILE_ROWS = ROWS + TAP_ROWS - 1;
const uint HALO_DIVISOR = HALO > 0 ? HALO : 1, HALO_LOADS = (TILE_ROWS * HALO + 127) / 128;

shared float tile[TILE_ROWS * PITCH];

// sums[0] has had the most planes, and is the next to be complete.
float sums[PLANES][RUN];

// Prepares the rows from `first_tap` on. The last use of the earlier ones is behind a barrier.
void begin_rows(uint first_tap);
uint locate_column(uint column);
float load_element(uint located_column, uint row);

uint own_column() {
    return LANE % COLUMNS;
}

uint first_own_row() {
    return LANE / COLUMNS * RUN;
}

float weight(uint index) {
    return weights[index / 4][index % 4];
}

// Issues all the loads before it waits for any.
void load_tile(uint first_column, uint needed_halo) {
    float body[TILE_ROWS / 2], rim[HALO_LOADS + 1];
    uint column = locate_column(first_column + own_column());
    [[unroll]] for (uint i = 0; i < TILE_ROWS / 2; i++)
        body[i] = load_element(column, LANE / COLUMNS + 2 * i);
    uint rim_column = COLUMNS + LANE % HALO_DIVISOR;
    column = locate_column(first_column + min(rim_column, COLUMNS - 1 + needed_halo));
    [[unroll]] for (uint i = 0; i < HALO_LOADS; i++)
        rim[i] = load_element(column, min((128 * i + LANE) / HALO_DIVISOR, TILE_ROWS - 1));
    barrier();
    [[unroll]] for (uint i = 0; i < TILE_ROWS / 2; i++)
        tile[(LANE / COLUMNS + 2 * i) * PITCH + own_column()] = body[i];
    [[unroll]] for (uint i = 0; i < HALO_LOADS; i++)
        if (128 * i + LANE < TILE_ROWS * HALO)
            tile[(128 * i + LANE) / HALO_DIVISOR * PITCH + rim_column] = rim[i];
    barrier();
}

float run[RUN + TAP_ROWS - 1];

// Missing taps are skipped, not given a weight of 0, which would spread infinities.
void add_column(uint plane, uint first_weight, uint tap_count) {
    [[unroll]] for (uint tap = 0; tap < TAP_ROWS; tap++) {
        if (WHOLE || tap < tap_count) {
            float factor = weight(first_weight + tap);
            [[unroll]] for (uint i = 0; i < RUN; i++)
                sums[plane][i] += factor * run[i + tap];
        }
    }
}

void add_piece(uint first_weight, uvec2 piece) {
    uint corner = first_own_row() * PITCH + own_column();
    if (SEPARABLE)
        [[unroll]] for (uint i = 0; i < RUN + TAP_ROWS - 1; i++)
            run[i] = 0;
    for (uint x = 0; x < piece.x; x++, corner += tap_step) {
        [[unroll]] for (uint i = 0; i < RUN + TAP_ROWS - 1; i++)
            run[i] = SEPARABLE ? run[i] + weight(x) * tile[corner + i * PITCH]
                               : tile[corner + i * PITCH];
        if (!SEPARABLE)
            [[unroll]] for (uint plane = 0; plane < PLANES; plane++)
                add_column(plane, first_weight + ((PLANES - 1 - plane) * taps.x + x) * taps.y,
                           piece.y);
    }
    if (SEPARABLE)
        add_column(0, taps.x, piece.y);
}

// Applies PLANES planes of the kernel to one of the input. A separable kernel is a single piece.
void add_plane(uint first_weight) {
    uint most_columns = HALO / tap_step + 1;
    for (uint y = 0; y < taps.y; y += TAP_ROWS) {
        begin_rows(y);
        for (uint x = 0; x < taps.x; x += most_columns) {
            uvec2 piece = min(taps.xy - uvec2(x, y), uvec2(most_columns, TAP_ROWS));
            load_tile(x * tap_step, (piece.x - 1) * tap_step);
            add_piece(first_weight + x * taps.y + y, piece);
        }
    }
}
