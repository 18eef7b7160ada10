// The first convolution of network.comp. It has code of its own, because it normalises the bins, and because
// its few weights fit shared memory beside the crop.

const uint CROP_PITCH = 3, CROP_WIDTH = IN_WIDTH + 2, CROP_CELLS = CROP_WIDTH * (IN_HEIGHT + 2);
const uint TAP_SIZE = 16 * CROP_PITCH, FIRST_WEIGHTS = 10 * TAP_SIZE, HELD_WEIGHTS = CROP_PITCH * CROP_CELLS;

// A cell becomes its bins, their rests, and its other four channels with theirs. The edge is repeated.
// With a branch, the driver would ask for the weights only once the cells have come.
void hold_crop() {
    uint slot = min(LANE, FIRST_WEIGHTS - 1);
    uvec4 weights = tables[slot];
    [[unroll]] for (uint first = 0; first < CROP_CELLS; first += LANES) {
        uint cell = min(first + LANE, CROP_CELLS - 1);
        uvec2 place = clamp(uvec2(cell % CROP_WIDTH, cell / CROP_WIDTH), uvec2(1), uvec2(IN_WIDTH, IN_HEIGHT)) - 1;
        uint at = ITEM * maps_size + (3 * GROUP * IN_HEIGHT + place.y) * IN_WIDTH + place.x;
        uvec4 planes[3];
        [[unroll]] for (uint i = 0; i < 3; i++)
            planes[i] = split(maps[at + i * IN_WIDTH * IN_HEIGHT]);
        room[CROP_PITCH * cell] = uvec4(planes[0].xy, planes[1].xy);
        room[CROP_PITCH * cell + 1] = uvec4(planes[0].zw, planes[1].zw);
        room[CROP_PITCH * cell + 2] = planes[2];
    }
    room[HELD_WEIGHTS + slot] = weights;
}

Sums16x8 first_sums[4];

void load_first_biases() {
    [[unroll]] for (uint i = 0; i < 4; i++)
        LOAD_BIASES(first_sums[i], FIRST_WEIGHTS, BY_COLUMNS);
}

// Four rows of eight cells, each a column of sums. The bins are divided by the mean sum of a cell's
// 3 x 3 neighbours, which a tenth matrix of weights adds up in every row.
void convolve_crop(uvec2 corner) {
    Sums16x8 of_bins[4], totals[4];
    Left16x8 adding;
    LOAD_LEFT(adding, HELD_WEIGHTS + 9 * TAP_SIZE + 2, CROP_PITCH);
    [[unroll]] for (uint i = 0; i < 4; i++)
        FOR_SHARE(j, totals[i])
            SHARE(of_bins[i], j) = SHARE(totals[i], j) = 0;
    [[dont_unroll]] for (uint x = 0; x < 3; x++) {
        Right16x8 bins[6];
        Right8x8 others[6];
        [[unroll]] for (uint y = 0; y < 6; y++) {
            uint at = CROP_PITCH * ((corner.y + y) * CROP_WIDTH + corner.x + x);
            LOAD_RIGHT_COLUMNS(bins[y], at, CROP_PITCH);
            LOAD_RIGHT_COLUMNS(others[y], at + 2, CROP_PITCH);
        }
        [[unroll]] for (uint y = 0; y < 3; y++) {
            Left16x16 bin_weights;
            Left16x8 other_weights;
            LOAD_LEFT(bin_weights, HELD_WEIGHTS + (3 * y + x) * TAP_SIZE, CROP_PITCH);
            LOAD_LEFT(other_weights, HELD_WEIGHTS + (3 * y + x) * TAP_SIZE + 2, CROP_PITCH);
            [[unroll]] for (uint i = 0; i < 4; i++) {
                ADD_PRODUCT(of_bins[i], bin_weights, bins[y + i]);
                ADD_PRODUCT(first_sums[i], other_weights, others[y + i]);
                ADD_PRODUCT(totals[i], adding, others[y + i]);
            }
        }
    }
    [[unroll]] for (uint i = 0; i < 4; i++)
        FOR_SHARE(j, totals[i])
            SHARE(first_sums[i], j) += SHARE(of_bins[i], j) / (SHARE(totals[i], j) / 9 + 0.12);
}

// The sums replace the crop.
void run_first_layer() {
    uvec2 corner = uvec2(TEAM % (IN_WIDTH / 8) * 8, TEAM / (IN_WIDTH / 8) * 4);
    if (corner.y < IN_HEIGHT)
        convolve_crop(corner);
    barrier();
    if (corner.y < IN_HEIGHT)
        [[unroll]] for (uint i = 0; i < 4; i++)
            STORE_SUMS(first_sums[i], SUMS_PITCH * ((corner.y + i) * IN_WIDTH + corner.x), SUMS_PITCH, BY_COLUMNS);
}
