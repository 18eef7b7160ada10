#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Filters an image. Along x, the tile counts elements: the channels of a pixel lie side by side.
#include "common/border.glsl"
#include "common/image.glsl"

layout(constant_id = 6) const bool BYTES_IN = false;
layout(constant_id = 7) const bool BYTES_OUT = false;

layout(push_constant) uniform vks_filter_push {
    uvec4 taps;
    uvec2 size;
    ivec2 anchor;
    uint tap_step, source_stride, target_stride, border;
    float delta;
    uint kernel_start, march, first_group;
};

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };

#include "ops/convolution/tile.glsl"

const uint OUTSIDE = ~0u; // In a constant border.

shared uint row_starts[TILE_ROWS];
uvec2 corner;

uint start_of(int position, uint count, uint stride, uint offset) {
    int inside = border_position(position, int(count), border);
    return inside < 0 ? OUTSIDE : inside * stride + offset;
}

void prepare_rows(uint step, uvec4 first_tap) {
    int row = int(corner.y + step * ROWS + first_tap.y + LANE) - anchor.y;
    if (LANE < TILE_ROWS)
        row_starts[LANE] = start_of(row, size.y, source_stride, 0);
}

uint locate_column(uint column) {
    uint element = corner.x + column;
    uint pixel = tap_step == 3 ? element / 3 : element >> tap_step / 2;
    return start_of(int(pixel) - anchor.x, size.x, tap_step, element - pixel * tap_step);
}

// A word, and the number of the byte in it.
uvec2 request_element(uint located_column, uint row) {
    uint index = located_column + row_starts[row], word = 0;
    if (max(located_column, row_starts[row]) != OUTSIDE)
        word = source[BYTES_IN ? index / 4 : index];
    return uvec2(word, index % 4);
}

float receive_element(uvec2 requested) {
    return BYTES_IN ? float(byte_of(requested.x, requested.y)) : uintBitsToFloat(requested.x);
}

// The results change lanes in shared memory, so that each lane has whole words.
void store_bytes(uvec2 origin, uint row_elements) {
    barrier();
    [[unroll]] for (uint i = 0; i < LANE_ROWS; i++)
        tile[(first_own_row() + i) * COLUMNS + own_column()] = sums[0][i];
    barrier();
    [[unroll]] for (uint i = 0; i < LANE_ROWS / 4; i++) {
        uint first = 4 * (128 * i + LANE);
        uvec2 at = origin + uvec2(first % COLUMNS, first / COLUMNS);
        vec4 values = vec4(tile[first], tile[first + 1], tile[first + 2], tile[first + 3]) + delta;
        values = mix(vec4(0), min(values, 255), greaterThan(values, vec4(0)));
        if (at.x < row_elements && at.y < size.y)
            target[at.y * target_stride + at.x / 4] = pack_bytes(uvec4(roundEven(values)));
    }
}

void store_element(uint index, float sum) {
    target[index] = floatBitsToUint(sum + delta);
}

void store_floats(uvec2 origin, uint row_elements) {
    uvec2 at = origin + uvec2(own_column(), first_own_row());
    uint rows = at.x < row_elements && at.y < size.y ? size.y - at.y : 0;
    store_column(at.y * target_stride + at.x, target_stride, int(rows));
}

void store_results(uint step) {
    if (BYTES_OUT)
        store_bytes(corner + uvec2(0, step * ROWS), size.x * tap_step);
    else
        store_floats(corner + uvec2(0, step * ROWS), size.x * tap_step);
}

void main() {
    uint across = (size.x * tap_step + COLUMNS - 1) / COLUMNS;
    corner = uvec2(UNCUT_GROUP % across * COLUMNS, UNCUT_GROUP / across * march * ROWS);
    if (corner.y < size.y)
        convolve(min(march, (size.y - corner.y + ROWS - 1) / ROWS), kernel_start);
}
