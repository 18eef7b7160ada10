#version 450
#extension GL_GOOGLE_include_directive : require
// Sums the stored gradients into raw block histograms, for any geometry. A lane takes one cell of
// one block, so that no sum depends on the order of lanes.
#include "ops/hog/tables.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint MOST_BINS = 32;

layout(std430, binding = 1) buffer Work { uint work[]; };

layout(push_constant) uniform vks_hog_cells_push {
    uint groups, directory, work_words;
    uint block_width, block_height, stride_x, stride_y;
    uint cell_width, cell_height, bins;
    uint column_weights, row_weights;
};

const uint LANES = gl_WorkGroupSize.x;
shared float histograms[MOST_BINS * LANES];

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    vks_hog_band band = find_band(directory, group);
    uvec2 cell_size = uvec2(cell_width, cell_height), block_size = uvec2(block_width, block_height);
    uvec2 cells = block_size / cell_size;
    uint blocks = band.columns * band.rows, task = group * LANES + LANE;
    uint block = task / (cells.x * cells.y), cell = task % (cells.x * cells.y);
    if (block >= blocks)
        return;

    // The cell's reach, from half a cell before it to half a cell after, cut to the block.
    uvec2 place = uvec2(cell / cells.y, cell % cells.y);
    ivec2 reach = ivec2(place * cell_size) - ivec2(cell_size / 2);
    uvec2 first = uvec2(max(reach, 0));
    uvec2 end = min(uvec2(reach + 2 * ivec2(cell_size)), block_size);
    uvec2 weights = uvec2(column_weights, row_weights) + 2 * place * cell_size - uvec2(reach);

    uint width = (band.columns - 1) * stride_x + block_width;
    uint corner = block / band.columns * stride_y * width + block % band.columns * stride_x;
    for (uint bin = 0; bin < bins; bin++)
        histograms[bin * LANES + LANE] = 0;
    for (uint y = first.y; y < end.y; y++) {
        float row_weight = uintBitsToFloat(TABLE(weights.y + y));
        for (uint x = first.x; x < end.x; x++) {
            uint at = ITEM * work_words + band.gradients + 3 * (corner + y * width + x);
            float weight = row_weight * uintBitsToFloat(TABLE(weights.x + x));
            uint pair = work[at + 2];
            histograms[(pair & 0xffff) * LANES + LANE] += weight * uintBitsToFloat(work[at]);
            histograms[(pair >> 16) * LANES + LANE] += weight * uintBitsToFloat(work[at + 1]);
        }
    }
    for (uint bin = 0; bin < bins; bin++) {
        uint value = bin * cells.x * cells.y + cell;
        work[ITEM * work_words + 4 * (band.features + value / 4 * blocks + block) + value % 4] =
            floatBitsToUint(histograms[bin * LANES + LANE]);
    }
}
