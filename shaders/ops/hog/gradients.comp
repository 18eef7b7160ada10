#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Writes a vks_hog_gradient for each pixel of each band: the first step for any geometry.

layout(local_size_x = 128) in;
const uint LANE_ROWS = 8; // Pixels of one column that a lane takes.

layout(push_constant) uniform vks_hog_gradients_push {
    uint groups, directory, work_words;
    uint frame_size, row_stride, next_row;
    uint block_width, block_height, stride_x, stride_y;
    uint bins, signed_gradients;
};

#include "ops/hog/pixels.glsl"
#include "ops/hog/orientation.glsl"

layout(std430, binding = 2) writeonly buffer Work { uint work[]; };

void store(uint at, vec3 gradient) {
    float magnitude = sqrt(gradient.z);
    float position = bin_position(gradient.xy, float(bins), signed_gradients != 0);
    float share = position - floor(position);
    uint upper_bin = uint(floor(position) + 1);
    work[at] = floatBitsToUint(magnitude * (1 - share));
    work[at + 1] = floatBitsToUint(magnitude * share);
    work[at + 2] =
        (upper_bin == 0 ? bins : upper_bin) - 1 | (upper_bin == bins ? 0 : upper_bin) << 16;
}

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    vks_hog_band band = find_band(directory, group);
    load_gamma();
    uint width = (band.columns - 1) * stride_x + block_width;
    uint height = (band.rows - 1) * stride_y + block_height;
    uint x = (group * 128 + LANE) % width, top = (group * 128 + LANE) / width * LANE_ROWS;
    if (top >= height)
        return;

    Column left = load_column(band.column_taps + x);
    Column centre = load_column(band.column_taps + x + 1);
    Column right = load_column(band.column_taps + x + 2);
    Pixel above = sample_pixel(centre, TABLE(band.row_taps + top));
    Pixel here = sample_pixel(centre, TABLE(band.row_taps + top + 1));
    [[dont_unroll]] for (uint y = top; y < min(top + LANE_ROWS, height); y++) {
        uint row_tap = TABLE(band.row_taps + y + 1);
        Pixel below = sample_pixel(centre, TABLE(band.row_taps + y + 2));
        Pixel dx = sample_pixel(right, row_tap) - sample_pixel(left, row_tap);
        store(ITEM * work_words + band.gradients + 3 * (y * width + x),
              strongest_gradient(dx, below - above, centre.red_wins_ties));
        above = here;
        here = below;
    }
}
