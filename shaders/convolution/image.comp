#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Filters an image. Along x, the tile counts elements: the channels of a pixel lie side by side.
#include "common/border.glsl"
#include "common/image.glsl"

layout(constant_id = 5) const bool BYTES_IN = false;
layout(constant_id = 6) const bool BYTES_OUT = false;

layout(push_constant) uniform Push {
    uvec2 taps, size;
    ivec2 anchor;
    uint tap_step;      // The channels.
    uint source_stride; // In elements.
    uint target_stride; // In words.
    uint border;
    float delta;
    uint kernel_start; // In the weights.
};

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };

#include "convolution/tile.glsl"

const uint OUTSIDE = ~0u; // In a constant border.

shared uint row_starts[TILE_ROWS];
uvec2 corner;

uint start_of(int position, uint count, uint stride, uint offset) {
    int inside = border_position(position, int(count), border);
    return inside < 0 ? OUTSIDE : inside * stride + offset;
}

void begin_rows(uint first_tap) {
    if (LANE < TILE_ROWS)
        row_starts[LANE] =
            start_of(int(corner.y + first_tap + LANE) - anchor.y, size.y, source_stride, 0);
    barrier();
}

uint locate_column(uint column) {
    uint element = corner.x + column;
    uint pixel = tap_step == 3 ? element / 3 : element >> tap_step / 2;
    return start_of(int(pixel) - anchor.x, size.x, tap_step, element - pixel * tap_step);
}

float load_element(uint located_column, uint row) {
    bool outside = max(located_column, row_starts[row]) == OUTSIDE;
    uint index = outside ? 0 : located_column + row_starts[row];
    float value = BYTES_IN ? float(byte_of(source[index / 4], index % 4))
                           : uintBitsToFloat(source[index]);
    return outside ? 0 : value;
}

// The results change lanes in shared memory, so that each lane has whole words.
void store_bytes(uint row_elements) {
    barrier();
    [[unroll]] for (uint i = 0; i < RUN; i++)
        tile[(first_own_row() + i) * COLUMNS + own_column()] = sums[0][i];
    barrier();
    [[unroll]] for (uint i = 0; i < RUN / 4; i++) {
        uint first = 4 * (128 * i + LANE);
        uvec2 at = corner + uvec2(first % COLUMNS, first / COLUMNS);
        vec4 values = vec4(tile[first], tile[first + 1], tile[first + 2], tile[first + 3]) + delta;
        values = mix(vec4(0), min(values, 255), greaterThan(values, vec4(0)));
        if (at.x < row_elements && at.y < size.y)
            target[at.y * target_stride + at.x / 4] = pack_bytes(uvec4(roundEven(values)));
    }
}

void store_floats(uint row_elements) {
    uvec2 at = corner + uvec2(own_column(), first_own_row());
    uint rows = at.x < row_elements && at.y < size.y ? size.y - at.y : 0;
    [[unroll]] for (uint i = 0; i < RUN; i++)
        if (i < rows)
            target[(at.y + i) * target_stride + at.x] = floatBitsToUint(sums[0][i] + delta);
}

void main() {
    uint row_elements = size.x * tap_step, across = (row_elements + COLUMNS - 1) / COLUMNS;
    corner = uvec2(GROUP % across * COLUMNS, GROUP / across * ROWS);
    if (corner.y >= size.y)
        return;
    [[unroll]] for (uint i = 0; i < RUN; i++)
        sums[0][i] = 0;
    add_plane(kernel_start);
    if (BYTES_OUT)
        store_bytes(row_elements);
    else
        store_floats(row_elements);
}
