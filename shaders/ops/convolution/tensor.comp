#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Convolves a tensor. Two of its axes lie in the tile, and the workgroups count through the others.
// All strides are in elements.

struct vks_tensor_axis {
    uint count, source_stride, target_stride;
};

layout(push_constant) uniform vks_tensor_push {
    uvec4 taps;
    uvec2 size;
    uint tap_step, source_stride, target_stride, last_source;
    bool folded;
    uint depth, march, outer_count;
    vks_tensor_axis outer[5];
    uint first_group;
};

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { float target[]; };

#include "ops/convolution/tile.glsl"

uint source_start, target_start, rows_start;
int own_rows; // Of the result, from this lane's first on.

uint source_step() {
    return PLANES > 1 ? outer[0].source_stride : ROWS * source_stride;
}

void prepare_rows(uint step, uvec4 first_tap) {
    rows_start = source_start + step * source_step() + first_tap.y * source_stride +
                 first_tap.z * outer[0].source_stride + first_tap.w * outer[1].source_stride;
}

uint locate_column(uint column) {
    return rows_start + column;
}

// What lies past the tensor's sides only reaches results that are not stored.
uvec2 request_element(uint located_column, uint row) {
    return uvec2(source[min(located_column + row * source_stride, last_source)], 0);
}

float receive_element(uvec2 requested) {
    return uintBitsToFloat(requested.x);
}

void store_element(uint index, float sum) {
    target[index] = sum;
}

void store_results(uint step) {
    if (step + 1 < PLANES)
        return;
    uint start = target_start + (step + 1 - PLANES) *
                                    (PLANES > 1 ? outer[0].target_stride : ROWS * target_stride);
    store_column(start, target_stride, own_rows - int(PLANES > 1 ? 0 : step * ROWS));
}

// Takes the next digit, in base `count`, from a workgroup's number.
uint take(inout uint number, uint count) {
    uint digit = number % count;
    number /= count;
    return digit;
}

// The rows of the result that start at a position.
int count_rows(uvec2 at) {
    int room = int(size.x - at.x);
    return room <= 0 ? 0 : folded ? (room + int(COLUMNS) - 1) / int(COLUMNS) : int(size.y - at.y);
}

void main() {
    uint rows = PLANES > 1 ? ROWS : march * ROWS, number = UNCUT_GROUP, first_plane = 0;
    uvec2 extent = folded ? uvec2(COLUMNS * rows, 1) : uvec2(COLUMNS, rows), corner;
    corner.x = take(number, (size.x + extent.x - 1) / extent.x) * extent.x;
    corner.y = take(number, (size.y + extent.y - 1) / extent.y) * extent.y;
    source_start = corner.x + corner.y * source_stride;
    target_start = corner.x + own_column() + (corner.y + first_own_row()) * target_stride;
    for (uint axis = 0; axis < outer_count; axis++) {
        uint position = take(number, outer[axis].count) * (axis == 0 && PLANES > 1 ? march : 1);
        first_plane = axis == 0 ? position : first_plane;
        source_start += position * outer[axis].source_stride;
        target_start += position * outer[axis].target_stride;
    }
    if (number != 0)
        return;
    own_rows = count_rows(corner + uvec2(own_column(), 0)) - int(first_own_row());
    uint left = PLANES > 1 ? depth - first_plane : (count_rows(corner) + ROWS - 1) / ROWS;
    convolve(min(march, left) + PLANES - 1, 0);
}
