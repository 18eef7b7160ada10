#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// From the frame to normalised blocks of 2 x 2 cells of 8 pixels, for all levels in one dispatch.
// Neither the pyramid nor the gradients reach memory.
//
// A sheet is cut into strips of strip_rows block rows, and the strips are laid side by side, so that
// workgroups are full whatever the sheet's width. Each lane marches down one column of pixels and
// sums its votes in registers. After every 8 rows, the columns meet in shared memory as blocks.

layout(local_size_x_id = 0) in;
layout(constant_id = 3) const uint BINS = 9;
layout(constant_id = 4) const bool SIGNED_GRADIENTS = false;
layout(constant_id = 5) const bool RED_TIES_REACHED = false;
layout(constant_id = 6) const uint ROWS = 4; // Resized between two barriers: 4 or 8.

layout(push_constant) uniform Push {
    uint groups, directory, work_size;
    uint frame_size, row_stride, next_column, next_row;
    float l2hys_threshold;
    // Gaussian times tent, the same along both axes: of pixels 0 to 11 for a block's first cell, and
    // of pixels 4 to 15 for its second. The others weigh nothing.
    float first_cell[12], second_cell[12];
};

#include "hog/pixels.glsl"
#include "hog/orientation.glsl"

layout(std430, binding = 2) writeonly buffer Work { vec4 features[]; };

const uint LANES = gl_WorkGroupSize.x;
const uint BLOCKS = LANES / 8 - 2; // The other lanes are the halo.
const uint TASKS = BLOCKS * BINS;  // One for each bin of each block.
const uint TURNS = (TASKS + LANES - 1) / LANES;

// `exchange` first holds pairs of pixel rows, then the column sums of each bin. For the sums, a gap
// after every 8 columns keeps neighbouring blocks in different banks.
const uint PIXEL_PITCH = LANES + 2, PIXEL_SLOTS = 4 * CHANNELS * PIXEL_PITCH;
const uint SUM_PITCH = 9 * BLOCKS + 32, SUM_SLOTS = BINS * SUM_PITCH;
shared vec2 exchange[PIXEL_SLOTS > SUM_SLOTS ? PIXEL_SLOTS : SUM_SLOTS];
shared float squares[2][TASKS];

// A column's sums for the upper and lower cell of the block row that ends in these 8 pixel rows, and
// of the one that starts in them. Entry b < BINS - 1 sums the share of the votes that lies beyond
// bin b: a single clamp, where the share of bin b itself would take two operations. Entry BINS - 1
// serves the wrap from the last bin to the first, and entry BINS is the total.
vec2 ending[BINS + 1], starting[BINS + 1];

void vote(vec3 gradient, uint row) {
    float magnitude = sqrt(gradient.z);
    float position = bin_position(gradient.xy, float(BINS), SIGNED_GRADIENTS);
    float start_upper = magnitude * first_cell[row], end_lower = magnitude * second_cell[row + 4];
    float third = magnitude * (row < 4 ? first_cell[row % 4 + 8] : second_cell[row % 4]);
    [[unroll]] for (uint b = 0; b <= BINS; b++) {
        float share = b == BINS ? 1 : clamp(position - float(b), 0, 1);
        if (b == BINS - 1)
            share += clamp(position + 1, 0, 1);
        starting[b].x += share * start_upper;
        ending[b].y += share * end_lower;
        if (row < 4)
            ending[b].x += share * third;
        else
            starting[b].y += share * third;
    }
}

vec2 column_sum(uint bin) {
    if (bin == BINS - 1)
        return ending[BINS - 2] + (ending[BINS] - ending[BINS - 1]);
    return ending[(bin + BINS - 1) % BINS] - ending[bin];
}

// Takes ROWS rows from `first_row` of a cell. `above` and `here` carry over from the rows before.
void vote_rows(Column column, uint row_taps, uint first_row, inout Pixel above, inout Pixel here) {
    Pixel pixels[ROWS + 2];
    pixels[0] = above;
    pixels[1] = here;
    [[unroll]] for (uint i = 0; i < ROWS; i++)
        pixels[i + 2] = sample_pixel(column, tables[row_taps + first_row + i]);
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
        [[unroll]] for (uint j = 0; j < 2; j++)
            vote(strongest_gradient(dx[j], pixels[i + j + 2] - pixels[i + j],
                                    RED_TIES_REACHED && column.red_wins_ties),
                 first_row + i + j);
    }
    above = pixels[ROWS];
    here = pixels[ROWS + 1];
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

float block_norm(uint stage, uint task) {
    float sum = 0;
    [[unroll]] for (uint bin = 0; bin < BINS; bin++)
        sum += squares[stage][bin * BLOCKS + task % BLOCKS];
    return sqrt(sum);
}

// Where a task's first result goes, and how many rows it has there.
struct Target {
    uint feature, rows;
};

Target find_target(Sheet sheet, uint group, uint task) {
    uint cell = group * BLOCKS + task % BLOCKS;
    uint column = cell % (sheet.columns + 2), row = cell / (sheet.columns + 2) * sheet.strip_rows;
    bool exists = task < TASKS && column < sheet.columns && row < sheet.rows;
    return Target(ITEM * work_size + sheet.features +
                      (task / BLOCKS * sheet.rows + row) * sheet.columns + column,
                  exists ? sheet.rows - row : 0);
}

// Spare lanes repeat the last task, so that no barrier stands in a branch.
#define FOR_EACH_TASK [[unroll]] for (uint turn = 0; turn < TURNS; turn++)
#define TASK min(turn * LANES + LANE, TASKS - 1)
#define OWNS_TASK (turn * LANES + LANE < TASKS)

void finish_blocks(Target targets[TURNS], uint row, uint row_pitch) {
    [[unroll]] for (uint bin = 0; bin < BINS; bin++)
        exchange[bin * SUM_PITCH + LANE + (LANE + 7) / 8] = column_sum(bin);
    barrier();
    vec4 cells[TURNS];
    FOR_EACH_TASK {
        cells[turn] = sum_columns(TASK);
        if (OWNS_TASK)
            squares[0][TASK] = dot(cells[turn], cells[turn]);
    }
    barrier();
    FOR_EACH_TASK {
        float scale = 1 / (block_norm(0, TASK) + 0.4 * float(BINS));
        cells[turn] = clamp(cells[turn] * scale, 0, l2hys_threshold);
        if (OWNS_TASK)
            squares[1][TASK] = dot(cells[turn], cells[turn]);
    }
    barrier();
    FOR_EACH_TASK {
        float scale = 1 / (block_norm(1, TASK) + 0.001);
        if (row < targets[turn].rows)
            features[targets[turn].feature + row * row_pitch] = cells[turn] * scale;
    }
}

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    Sheet sheet = find_sheet(directory, group);
    load_gamma();

    // A strip's first tap is the pixel left of its first block. Lanes past the work repeat pixels.
    uint place = group * BLOCKS * 8 + LANE, strip_width = (sheet.columns + 2) * 8;
    Column column = load_column(sheet.column_taps + min(place % strip_width, strip_width - 7));
    uint first_row = min(place / strip_width * sheet.strip_rows, sheet.rows);
    Target targets[TURNS];
    FOR_EACH_TASK
        targets[turn] = find_target(sheet, group, turn * LANES + LANE);

    Pixel above = sample_pixel(column, tables[sheet.row_taps + 8 * first_row]);
    Pixel here = sample_pixel(column, tables[sheet.row_taps + 8 * first_row + 1]);
    [[unroll]] for (uint b = 0; b <= BINS; b++)
        starting[b] = vec2(0);
    [[dont_unroll]] for (uint row = 0; row <= sheet.strip_rows; row++) {
        [[unroll]] for (uint b = 0; b <= BINS; b++) {
            ending[b] = starting[b];
            starting[b] = vec2(0);
        }
        uint row_taps = sheet.row_taps + 8 * min(first_row + row, sheet.rows) + 2;
        vote_rows(column, row_taps, 0, above, here);
        if (ROWS == 4)
            vote_rows(column, row_taps, 8 - ROWS, above, here);
        barrier();
        if (row > 0)
            finish_blocks(targets, row - 1, sheet.columns);
    }
}
