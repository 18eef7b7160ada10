#version 450
#extension GL_GOOGLE_include_directive : require
// L2-Hys in place, for blocks of any length. A lane takes one block.
#include "ops/hog/tables.glsl"

layout(local_size_x = 128) in;

layout(std430, binding = 1) buffer Work { vec4 features[]; };

layout(push_constant) uniform vks_hog_normalise_push {
    uint groups, directory, work_size;
    uint block_length;
    float l2hys_threshold;
};

uint first_feature, plane_size;

// Values past the end of the block were never written, so they are read as 0.
vec4 load(uint plane) {
    return mix(vec4(0), features[first_feature + plane * plane_size],
               lessThan(4 * plane + uvec4(0, 1, 2, 3), uvec4(block_length)));
}

float norm(float scale, float limit) {
    vec4 sums = vec4(0);
    for (uint plane = 0; 4 * plane < block_length; plane++) {
        vec4 values = min(load(plane) * scale, limit);
        sums += values * values;
    }
    return sqrt((sums.x + sums.y) + (sums.z + sums.w));
}

void main() {
    if (GROUP >= groups)
        return;
    uint group;
    vks_hog_band band = find_band(directory, group);
    uint block = group * 128 + LANE;
    plane_size = band.columns * band.rows;
    first_feature = ITEM * work_size + band.features + block;
    if (block >= plane_size)
        return;
    float first_scale = 1 / (norm(1, 3e38) + 0.1 * float(block_length));
    float second_scale = 1 / (norm(first_scale, l2hys_threshold) + 0.001);
    for (uint plane = 0; 4 * plane < block_length; plane++)
        features[first_feature + plane * plane_size] =
            min(load(plane) * first_scale, l2hys_threshold) * second_scale;
}
