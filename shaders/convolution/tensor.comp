#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Convolves a tensor. Two of its axes lie in the tile, and the workgroups count through the others.
// All strides are in elements.

struct Axis {
    uint count, source_stride, target_stride;
};

layout(push_constant) uniform Push {
    uvec4 taps; // Along x, y and the first two outer axes.
    uvec2 size; // Of the result, along x and y.
    uint tap_step, source_stride, target_stride, last_source;
    // With no taps along y, a tile's rows may be consecutive runs of one long row.
    bool folded;
    // A workgroup makes `march` planes of the `depth` along the first outer axis.
    uint depth, march;
    uint outer_count;
    Axis outer[5];
};

layout(std430, binding = 0) readonly buffer Source { float source[]; };
layout(std430, binding = 1) writeonly buffer Target { float target[]; };

#include "convolution/tile.glsl"

uint plane_start, rows_start;

void begin_rows(uint first_tap) {
    rows_start = plane_start + first_tap * source_stride;
}

uint locate_column(uint column) {
    return rows_start + column;
}

// What lies past the tensor's sides only reaches results that are not stored.
float load_element(uint located_column, uint row) {
    return source[min(located_column + row * source_stride, last_source)];
}

void add_planes(uint start) {
    for (uint w = 0; w < taps.w; w++) {
        for (uint z = 0; z < taps.z; z += PLANES) {
            plane_start = start + z * outer[0].source_stride + w * outer[1].source_stride;
            add_plane((w * taps.z + z) * taps.x * taps.y);
        }
    }
}

// Takes the next digit, in base `count`, from a workgroup's number.
uint take(inout uint number, uint count) {
    uint digit = number % count;
    number /= count;
    return digit;
}

void main() {
    uvec2 extent = folded ? uvec2(COLUMNS * ROWS, 1) : uvec2(COLUMNS, ROWS), corner;
    uint number = GROUP, first_plane = 0;
    corner.x = take(number, (size.x + extent.x - 1) / extent.x) * extent.x;
    corner.y = take(number, (size.y + extent.y - 1) / extent.y) * extent.y;
    uint from = corner.x + corner.y * source_stride, to = corner.x + corner.y * target_stride;
    for (uint axis = 0; axis < outer_count; axis++) {
        uint position = take(number, outer[axis].count) * (axis == 0 ? march : 1);
        first_plane = axis == 0 ? position : first_plane;
        from += position * outer[axis].source_stride;
        to += position * outer[axis].target_stride;
    }
    if (number != 0)
        return;

    int room = int(size.x - corner.x - own_column()), rows = room > 0 ? int(size.y - corner.y) : 0;
    rows = (folded ? (room + int(COLUMNS) - 1) / int(COLUMNS) : rows) - int(first_own_row());
    to += first_own_row() * target_stride + own_column();
    [[unroll]] for (uint i = 0; i < PLANES * RUN; i++)
        sums[i / RUN][i % RUN] = 0;
    uint planes = PLANES == 1 ? 1 : min(march, depth - first_plane) + PLANES - 1;
    for (uint plane = 0; plane < planes; plane++) {
        add_planes(from + plane * outer[0].source_stride);
        if (plane >= PLANES - 1) {
            [[unroll]] for (int i = 0; i < RUN; i++)
                if (i < rows)
                    target[to + i * target_stride] = sums[0][i];
            to += outer[0].target_stride;
        }
        [[unroll]] for (uint i = 0; i < PLANES * RUN; i++)
            sums[i / RUN][i % RUN] = i / RUN + 1 < PLANES ? sums[(i / RUN + 1) % PLANES][i % RUN] : 0;
    }
}
