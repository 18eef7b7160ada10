#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
// Writes a frame upright, as RGBA words or as grey bytes in rows of whole words. A pyramid reads
// each pixel some forty times, so converting once is cheaper than converting on each read.
#include "common/groups.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 0) const bool GREY = false;
layout(constant_id = 5) const uint ROWS = 1;

layout(std430, binding = 1) writeonly buffer Upright { uint upright[]; };

layout(push_constant) uniform vks_frame_upright_push {
    uint width, height, row_words;
    int origin_x, origin_y, right_x, right_y, down_x, down_y;
    uint item_size, row_stride, pixel_size, red_at, blue_at, chroma_offset, chroma_stride;
    int black, luma_gain, red_cr, green_cb, green_cr, blue_cb;
    uint region_width, region_height;
    float texels_per_pixel, exposure;
    bool is_linear;
    float red_blue_steps, green_steps;
};

ivec2 stored_position(ivec2 at) {
    return ivec2(origin_x, origin_y) + at.x * ivec2(right_x, right_y) + at.y * ivec2(down_x, down_y);
}

#ifdef FROM_BUFFER
#include "passes/frame/read_buffer.glsl"
#else
#include "passes/frame/read_view.glsl"
#endif

uint read_word(uint x, uint y) {
    if (!GREY) {
        uvec3 pixel = read_upright(x, y);
        return pixel.r | pixel.g << 8 | pixel.b << 16;
    }
    uint word = 0;
    for (uint i = 0; i < 4; i++)
        word |= read_upright(min(4 * x + i, width - 1), y).r << (8 * i);
    return word;
}

void main() {
    uint index = GROUP * 128 + LANE;
    uint top = index / row_words * ROWS, x = index % row_words;
    if (top >= height)
        return;
    // All reads come before the first store, so that they can be under way together.
    uint words[ROWS];
    for (uint i = 0; i < ROWS; i++)
        words[i] = read_word(x, min(top + i, height - 1));
    for (uint i = 0; i < ROWS; i++)
        if (top + i < height)
            upright[(ITEM * height + top + i) * row_words + x] = words[i];
}
