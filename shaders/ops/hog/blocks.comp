#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// From the frame to normalised blocks, for all levels in one dispatch. Neither the pyramid nor the
// gradients reach memory.
//
// A band is cut into strips of strip_rows block rows, and the strips are laid side by side, so that
// workgroups are full whatever the band's width. Each lane marches down one column of pixels and
// sums its votes in registers. After every 8 rows, the lanes add up blocks through shared memory.
#include "ops/hog/votes.glsl"

// Pixel rows that are resized between two barriers. With screening, 4 would take over 128 registers.
#ifdef SCREENED
const uint ROWS = 2;
#else
const uint ROWS = LEAN ? 2 : 4;
#endif

const uint LANES = gl_WorkGroupSize.x;
const uint BLOCKS = LANES / 8 - 2; // The other lanes are the halo.
const uint TASKS = BLOCKS * BINS;  // One for each bin of each block.
const uint TURNS = (TASKS + LANES - 1) / LANES;

// `exchange` first holds pairs of pixel rows, then the column sums of each bin. For the sums, a gap
// after every 8 columns keeps neighbouring blocks in different banks.
const uint PIXEL_PITCH = LANES + 2, PIXEL_SLOTS = 4 * CHANNELS * PIXEL_PITCH;
const uint SUM_PITCH = 9 * BLOCKS + 32, SUM_SLOTS = BINS * SUM_PITCH;
shared vec2 exchange[PIXEL_SLOTS > SUM_SLOTS ? PIXEL_SLOTS : SUM_SLOTS];
const uint SQUARES_PITCH = (BINS + 3) / 4 * 4; // Lets a block's squares load as vectors.
shared float squares[2][BLOCKS][SQUARES_PITCH];

// A lean lane has no registers for its pixels and for all its sums, so it handles them in turn.
shared vec2 votes[LEAN ? 8 * LANES : 1];

#ifdef SCREENED
// The features again in 8 bits, and the counts that suspects.glsl describes.
layout(std430, binding = 3) writeonly buffer Coarse { uint coarse[]; };
#endif

Column column;
Pixel above, here; // Carried over from the rows before.

// Fetching further ahead gains nothing on NVIDIA, and spills on Intel.
void vote_rows(uint row_taps, uint first_row) {
    Pixel pixels[ROWS + 2];
    pixels[0] = above;
    pixels[1] = here;
    [[unroll]] for (uint i = 0; i < ROWS; i++)
        pixels[i + 2] = sample_pixel(column, TABLE(row_taps + first_row + i));
    [[unroll]] for (uint i = 0; i < ROWS; i += 2)
        [[unroll]] for (uint c = 0; c < CHANNELS; c++)
            exchange[((first_row + i) / 2 * CHANNELS + c) * PIXEL_PITCH + LANE + 1] =
                vec2(CHANNEL(pixels[i + 1], c), CHANNEL(pixels[i + 2], c));
    barrier();
    [[unroll]] for (uint i = 0; i < ROWS; i += 2) {
        Pixel dx[2];
        [[unroll]] for (uint c = 0; c < CHANNELS; c++) {
            uint left = ((first_row + i) / 2 * CHANNELS + c) * PIXEL_PITCH + LANE;
            vec2 difference = exchange[left + 2] - exchange[left];
            CHANNEL(dx[0], c) = difference.x;
            CHANNEL(dx[1], c) = difference.y;
        }
        [[unroll]] for (uint j = 0; j < 2; j++) {
            vec2 found = find_vote(dx[j], pixels[i + j + 2] - pixels[i + j], column.red_wins_ties);
            if (LEAN)
                votes[(first_row + i + j) * LANES + LANE] = found;
            else
                add_vote(found, first_row + i + j);
        }
    }
    above = pixels[ROWS];
    here = pixels[ROWS + 1];
}

// This runs once for `ending` and once for `starting`, so that only one of them is in registers.
// The compiler drops the other's sums.
void add_held_votes() {
    [[unroll]] for (uint b = 0; b <= BINS; b++)
        starting[b] = vec2(0);
    [[unroll]] for (uint i = 0; i < 8; i++)
        add_vote(votes[i * LANES + LANE], i);
}

// One bin of one block, for its four cells, column by column.
vec4 sum_columns(uint task) {
    uint first = task / BLOCKS * SUM_PITCH + task % BLOCKS * 9 + 2;
    vec4 cells = vec4(0);
    [[unroll]] for (uint i = 0; i < 16; i++) {
        vec2 sums = exchange[first + i + i / 8];
        if (i < 12)
            cells.xy += sums * first_cell[i % 12];
        if (i >= 4)
            cells.zw += sums * second_cell[(i + 8) % 12];
    }
    return cells;
}

float block_squares(uint stage, uint task) {
    float sum = 0;
    [[unroll]] for (uint bin = 0; bin < BINS; bin++)
        sum += squares[stage][task % BLOCKS][bin];
    return sum;
}

// Where a task's first result goes, and how many rows it has there.
struct Target {
    uint feature, rows;
};

Target find_target(vks_hog_band band, uint group, uint task) {
    uint place = group * BLOCKS + task % BLOCKS;
    uint x = place % (band.columns + 2), y = place / (band.columns + 2) * band.strip_rows;
    return Target(ITEM * work_size + band.features +
                      (task / BLOCKS * band.rows + y) * band.columns + x,
                  x < band.columns && y < band.rows ? band.rows - y : 0);
}

#define TASK (turn * LANES + LANE)
#define FOR_EACH_TASK [[unroll]] for (uint turn = 0; turn < TURNS; turn++) if (TASK < TASKS)

Target targets[TURNS];

void finish_blocks(uint row, uint row_pitch) {
    uint slot = LANE + (LANE + 7) / 8;
    [[unroll]] for (uint bin = 0; bin < BINS; bin++)
        exchange[bin * SUM_PITCH + slot] = BIN_SUM(ending, bin);
    barrier();
    vec4 cells[TURNS];
    FOR_EACH_TASK {
        cells[turn] = sum_columns(TASK);
        squares[0][TASK % BLOCKS][TASK / BLOCKS] = dot(cells[turn], cells[turn]);
    }
    barrier();
    FOR_EACH_TASK {
        cells[turn] = normalise_and_clip(cells[turn], block_squares(0, TASK));
        squares[1][TASK % BLOCKS][TASK / BLOCKS] = dot(cells[turn], cells[turn]);
    }
    barrier();
    FOR_EACH_TASK {
        if (row >= targets[turn].rows)
            continue;
        vec4 feature = normalise_again(cells[turn], block_squares(1, TASK));
        uint at = targets[turn].feature + row * row_pitch;
        features[at] = feature;
#ifdef SCREENED
        coarse[at + ITEM * (coarse_size - work_size)] = packUnorm4x8(feature);
#endif
    }
}

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    vks_hog_band band = find_band(directory, group);
    load_gamma();
#ifdef SCREENED
    if (GROUP == 0 && LANE < 8)
        coarse[ITEM * coarse_size + work_size + LANE] = 0;
#endif

    // A strip's first tap is the pixel before its first block. Lanes past the work repeat pixels.
    uint place = group * BLOCKS * 8 + LANE, strip_width = (band.columns + 2) * 8;
    uint first_row = min(place / strip_width * band.strip_rows, band.rows);
    column = load_column(band.column_taps + min(place % strip_width, strip_width - 7));
    above = sample_pixel(column, TABLE(band.row_taps + 8 * first_row));
    here = sample_pixel(column, TABLE(band.row_taps + 8 * first_row + 1));
    FOR_EACH_TASK
        targets[turn] = find_target(band, group, TASK);
    [[unroll]] for (uint b = 0; b <= BINS; b++)
        starting[b] = vec2(0);
    uint first_taps = band.row_taps + 8 * first_row + 2, last_taps = band.row_taps + 8 * band.rows + 2;
    [[dont_unroll]] for (uint row = 0; row <= band.strip_rows; row++) {
        [[unroll]] for (uint b = 0; b <= BINS; b++) {
            ending[b] = starting[b];
            starting[b] = vec2(0);
        }
        // The first form keeps one register less.
        uint row_taps = LEAN ? min(first_taps + 8 * row, last_taps)
                             : band.row_taps + 8 * min(first_row + row, band.rows) + 2;
        if (LEAN)
            [[dont_unroll]] for (uint first = 0; first < 8; first += ROWS)
                vote_rows(row_taps, first);
        else
            [[unroll]] for (uint first = 0; first < 8; first += ROWS)
                vote_rows(row_taps, first);
        barrier();
        if (LEAN && row > 0)
            add_held_votes();
        if (row > 0)
            finish_blocks(row - 1, band.columns);
        if (LEAN)
            add_held_votes();
    }
}
