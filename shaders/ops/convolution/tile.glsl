// Convolution in tiles, for tensors and images alike. x follows memory, where taps lie
// `tap_step` elements apart. A lane sums LANE_ROWS results of one column, so that each value it
// takes from shared memory serves up to TAP_ROWS of them.
//
// A workgroup takes several steps, each of which makes a tile of results. A large kernel is applied
// in pieces. While one piece is summed, the loads of the next are in flight.
//
// The including shader declares `taps` and `tap_step`, and defines the functions declared below.
#include "common/groups.glsl"

layout(local_size_x = 128) in;

layout(constant_id = 0) const uint HALO = 8;     // Columns beyond the results': 0 or a power of 2.
layout(constant_id = 1) const uint TAP_ROWS = 3; // The height of a piece.
// Unless it is 0, the kernel is one piece of exactly this width, TAP_ROWS and PLANES.
layout(constant_id = 2) const uint TAP_COLUMNS = 3;
layout(constant_id = 3) const uint PLANES = 1;
layout(constant_id = 4) const bool SEPARABLE = false;
layout(constant_id = 5) const uint LANE_ROWS = 12; // A multiple of 4.

layout(std140, binding = 2) uniform vks_tile_values { vec4 weights[1024]; };

const bool SMALL = TAP_COLUMNS != 0;
const uint COLUMNS = 64, ROWS = 2 * LANE_ROWS;
const uint PITCH = COLUMNS + HALO, TILE_ROWS = ROWS + TAP_ROWS / 2 * 2;
const uint HALO_DIVISOR = HALO > 0 ? HALO : 1, HALO_LOADS = (TILE_ROWS * HALO + 127) / 128;

const uint MOST_PIECE_COLUMNS = 17, COLUMN_QUADS = (TAP_ROWS + 3) / 4;

shared float tile[TILE_ROWS * PITCH];
// A uniform buffer is fast only at indices that the compiler knows.
shared vec4 piece_weights[SMALL ? 1 : MOST_PIECE_COLUMNS * COLUMN_QUADS];

// sums[0] has had the most planes, and is the next to be complete.
float sums[PLANES][LANE_ROWS];

// `first_tap` names a piece. A barrier lies between this and the loads that rely on it.
void prepare_rows(uint step, uvec4 first_tap);
uint locate_column(uint column);
// These are separate, so that nothing waits for a load until its value is needed.
uvec2 request_element(uint located_column, uint row);
float receive_element(uvec2 requested);
// Writes sums[0]. It may overwrite the tile, after a barrier.
void store_results(uint step);
// Writes a float of the result, for store_column.
void store_element(uint index, float sum);

uint own_column() {
    return LANE % COLUMNS;
}

uint first_own_row() {
    return LANE / COLUMNS * LANE_ROWS;
}

float weight(uint index) {
    return weights[index / 4][index % 4];
}

// Writes the first `rows` of sums[0], down a column of the result.
void store_column(uint start, uint stride, int rows) {
    // A test for each row would double the cost of the stores.
    if (rows >= int(LANE_ROWS)) {
        [[unroll]] for (int i = 0; i < LANE_ROWS; i++)
            store_element(start + i * stride, sums[0][i]);
        return;
    }
    [[unroll]] for (int i = 0; i < LANE_ROWS; i++)
        if (i < rows)
            store_element(start + i * stride, sums[0][i]);
}

uvec2 body[TILE_ROWS / 2], rim[HALO_LOADS + 1];

void request_tile(uint first_column) {
    uint column = locate_column(first_column + own_column());
    [[unroll]] for (uint i = 0; i < TILE_ROWS / 2; i++)
        body[i] = request_element(column, LANE / COLUMNS + 2 * i);
    column = locate_column(first_column + COLUMNS + LANE % HALO_DIVISOR);
    [[unroll]] for (uint i = 0; i < HALO_LOADS; i++)
        rim[i] = request_element(column, min((128 * i + LANE) / HALO_DIVISOR, TILE_ROWS - 1));
}

void receive_tile() {
    [[unroll]] for (uint i = 0; i < TILE_ROWS / 2; i++)
        tile[(LANE / COLUMNS + 2 * i) * PITCH + own_column()] = receive_element(body[i]);
    [[unroll]] for (uint i = 0; i < HALO_LOADS; i++)
        if (128 * i + LANE < TILE_ROWS * HALO)
            tile[(128 * i + LANE) / HALO_DIVISOR * PITCH + COLUMNS + LANE % HALO_DIVISOR] =
                receive_element(rim[i]);
}

float inputs[LANE_ROWS + TAP_ROWS - 1];

float tile_value(uint tap_column, uint row) {
    return tile[(first_own_row() + row) * PITCH + own_column() + tap_column * tap_step];
}

void add_tap(uint plane, uint tap, float factor) {
    [[unroll]] for (uint i = 0; i < LANE_ROWS; i++)
        sums[plane][i] += factor * inputs[i + tap];
}

void add_column(uint plane, uint first_weight) {
    [[unroll]] for (uint tap = 0; tap < TAP_ROWS; tap++)
        add_tap(plane, tap, weight(first_weight + tap));
}

// Adreno's compiler spills if this is unrolled, since it starts all the loads first.
void add_separable_kernel_in_turns() {
    [[unroll]] for (uint i = 0; i < LANE_ROWS + TAP_ROWS - 1; i++)
        inputs[i] = -0.0;
    [[dont_unroll]] for (uint x = 0; x < TAP_COLUMNS; x++)
        [[unroll]] for (uint i = 0; i < LANE_ROWS + TAP_ROWS - 1; i++)
            inputs[i] += weight(x) * tile_value(x, i);
    add_column(0, TAP_COLUMNS);
}

void add_small_kernel() {
    [[unroll]] for (uint x = 0; x < TAP_COLUMNS; x++) {
        [[unroll]] for (uint i = 0; i < LANE_ROWS + TAP_ROWS - 1; i++)
            inputs[i] = SEPARABLE ? weight(x) * tile_value(x, i) + (x == 0 ? -0.0 : inputs[i])
                                  : tile_value(x, i);
        [[unroll]] for (uint plane = 0; plane < (SEPARABLE ? 0 : PLANES); plane++)
            add_column(plane, ((PLANES - 1 - plane) * TAP_COLUMNS + x) * TAP_ROWS);
    }
    if (SEPARABLE)
        add_column(0, TAP_COLUMNS);
}

uint piece_columns() {
    return min(HALO / tap_step + 1, MOST_PIECE_COLUMNS);
}

void copy_piece_weights(uint first_weight, uvec4 first_tap) {
    uint column = (first_tap.w * taps.z + first_tap.z) * taps.x + first_tap.x + LANE / COLUMN_QUADS;
    uint first = first_weight + column * taps.y + first_tap.y + 4 * (LANE % COLUMN_QUADS);
    uvec4 at = min(first + uvec4(0, 1, 2, 3), 4 * weights.length() - 1);
    if (LANE < piece_columns() * COLUMN_QUADS)
        piece_weights[LANE] = vec4(weight(at.x), weight(at.y), weight(at.z), weight(at.w));
}

// Missing taps are skipped, not given a weight of 0, which would spread infinities.
void add_piece(uvec4 first_tap) {
    uvec2 size = min(taps.xy - first_tap.xy, uvec2(piece_columns(), TAP_ROWS));
    for (uint x = 0; x < size.x; x++) {
        vec4 factors[COLUMN_QUADS];
        [[unroll]] for (uint i = 0; i < COLUMN_QUADS; i++)
            factors[i] = piece_weights[x * COLUMN_QUADS + i];
        [[unroll]] for (uint i = 0; i < LANE_ROWS + TAP_ROWS - 1; i++)
            inputs[i] = tile_value(x, i);
        [[unroll]] for (uint tap = 0; tap < TAP_ROWS; tap++)
            if (tap < size.y)
                add_tap(0, tap, factors[tap / 4][tap % 4]);
    }
}

// After the last piece comes the first.
uvec4 next_piece(uvec4 first_tap) {
    uvec4 piece = uvec4(piece_columns(), TAP_ROWS, 1, 1);
    bool carry = true;
    [[unroll]] for (uint axis = 0; axis < 4; axis++) {
        first_tap[axis] += carry ? piece[axis] : 0;
        carry = first_tap[axis] >= taps[axis];
        first_tap[axis] = carry ? 0 : first_tap[axis];
    }
    return first_tap;
}

void rotate_sums() {
    [[unroll]] for (uint plane = 0; plane < PLANES; plane++)
        [[unroll]] for (uint i = 0; i < LANE_ROWS; i++)
            sums[plane][i] = plane + 1 < PLANES ? sums[(plane + 1) % PLANES][i] : 0;
}

// Only a kernel in pieces may start at another weight than the first.
void convolve(uint steps, uint first_weight) {
    [[unroll]] for (uint plane = 0; plane < PLANES; plane++)
        rotate_sums();
    uvec4 piece = uvec4(0);
    prepare_rows(0, piece);
    barrier();
    request_tile(0);
    [[dont_unroll]] for (uint step = 0; step < steps;) {
        uvec4 next = SMALL ? uvec4(0) : next_piece(piece);
        bool complete = next == uvec4(0);
        barrier();
        receive_tile();
        if (!SMALL)
            copy_piece_weights(first_weight, piece);
        prepare_rows(step + uint(complete), next);
        barrier();
        if (step + uint(complete) < steps)
            request_tile(next.x * tap_step);
        if (SEPARABLE && LANE_ROWS == 4)
            add_separable_kernel_in_turns();
        else if (SMALL)
            add_small_kernel();
        else
            add_piece(piece);
        if (complete) {
            store_results(step++);
            rotate_sums();
        }
        piece = next;
    }
}
