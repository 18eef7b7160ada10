#version 450
#extension GL_GOOGLE_include_directive : require
// Copies blocks into descriptors in OpenCV's order. A workgroup takes one window.
#include "ops/hog/tables.glsl"

layout(local_size_x = 128) in;

layout(std430, binding = 1) readonly buffer Work { float features[]; };
layout(std430, binding = 2) writeonly buffer Descriptors { float descriptors[]; };

layout(push_constant) uniform vks_hog_descriptors_push {
    uint groups, directory, work_size;
    uint step_x, step_y, id_step;
    uint window_columns, window_rows, cells, bins;
    uint blocks_by_row, output_words;
};

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    vks_hog_windows windows = find_windows(directory, group);
    uvec2 window = uvec2(group % windows.columns, group / windows.columns);
    uint id = windows.first_id + window.y * windows.id_stride + window.x * id_step;
    uint block_length = cells * bins, total = window_columns * window_rows * block_length;
    for (uint i = LANE; i < total; i += 128) {
        uint block = i / block_length, within = i % block_length;
        uvec2 at = window * uvec2(step_x, step_y) +
                   (blocks_by_row != 0 ? uvec2(block % window_columns, block / window_columns)
                                       : uvec2(block / window_rows, block % window_rows));
        uint value = within % bins * cells + within / bins;
        uint feature = ITEM * work_size + windows.features +
                       (value / 4 * windows.band_rows + at.y) * windows.band_columns + at.x;
        descriptors[ITEM * output_words + id * total + i] = features[4 * feature + value % 4];
    }
}
