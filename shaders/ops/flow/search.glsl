// What sparse and dense flow share: the pyramids of src/ops/flow/pyramids.h, and the steps of a
// search.
#ifndef FLOW_SEARCH_GLSL
#define FLOW_SEARCH_GLSL

#include "common/border.glsl"
#include "common/groups.glsl"
#include "common/image.glsl"

#define EACH(i, count) [[unroll]] for (int i = 0; i < (count); i++)

layout(constant_id = 0) const int WINDOW_WIDTH = 21;
layout(constant_id = 1) const int WINDOW_HEIGHT = 21;
#define WINDOW ivec2(WINDOW_WIDTH, WINDOW_HEIGHT)

layout(std430, binding = 0) readonly buffer Pyramids { uint pyramids[]; };
layout(push_constant) uniform vks_flow_search_push {
    ivec2 full_size;
    int top_level, max_iterations;
    float epsilon_squared, min_eigenvalue;
    uint next_offset, level_offsets[8];
    uint dense_level;
    uint max_points, from_pixels, guesses;
    uint first_group;
};

struct Level {
    ivec2 size;
    uint offset, stride;
};

Level level_of(int index) {
    ivec2 size = ((full_size - 1) >> index) + 1;
    return Level(size, level_offsets[index], uint(size.x + 15) & ~15u);
}

uint pyramid_byte(uint address) {
    return byte_of(pyramids[address >> 2], address & 3);
}

uint mirrored_pixel(Level level, ivec2 at) {
    uint x = uint(border_position(at.x, level.size.x, BORDER_REFLECT_101));
    uint y = uint(border_position(at.y, level.size.y, BORDER_REFLECT_101));
    return pyramid_byte(level.offset + y * level.stride + x);
}

// Whether a window with this top left corner still meets the image. NaN does not.
bool in_reach(Level level, vec2 corner) {
    return all(greaterThanEqual(corner, vec2(-WINDOW))) && all(lessThan(corner, vec2(level.size)));
}

// `moments` sums xx, xy and yy of Scharr's derivatives. False if they show too little texture.
bool invert_moments(vec3 moments, out mat2 inverted) {
    const float unit = 1.0 / (1 << 20);
    vec3 m = moments * unit;
    precise float determinant = m.x * m.z - m.y * m.y;
    precise float spread = sqrt((m.x - m.z) * (m.x - m.z) + 4 * m.y * m.y);
    inverted = mat2(-m.z, m.y, m.y, -m.x) * (unit / determinant);
    return (m.x + m.z - spread) / float(2 * WINDOW_WIDTH * WINDOW_HEIGHT) >= min_eigenvalue &&
           determinant >= 1.1920929e-7;
}

// Takes step number `iteration`, and tells whether it was the last. One that only undoes the step
// before is halved.
bool take_step(inout vec2 corner, vec2 delta, inout vec2 last_delta, int iteration) {
    bool small = dot(delta, delta) <= epsilon_squared;
    bool swings = !small && iteration > 0 && all(lessThan(abs(delta + last_delta), vec2(0.01)));
    corner += swings ? 0.5 * delta : delta;
    last_delta = delta;
    return small || swings || iteration + 1 >= max_iterations;
}

#endif
