#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// One level of dense flow, a lane for each pixel. A window's sums are bilinear in its position, so
// they are taken at the four whole positions around it, and steps between those read no pixels.
#include "ops/flow/search.glsl"

const int GROUP_WIDTH = 16, GROUP_HEIGHT = 8, LANES = 128;
layout(local_size_x = LANES) in;

layout(std430, binding = 1) readonly buffer Coarse { vec2 coarse[]; };
layout(std430, binding = 2) writeonly buffer Flow { vec2 flow[]; };

const int SLOPES_WIDTH = GROUP_WIDTH + WINDOW_WIDTH - 1;
const int SLOPES_HEIGHT = GROUP_HEIGHT + WINDOW_HEIGHT - 1;
const int TILE_WIDTH = SLOPES_WIDTH + 2, TILE_HEIGHT = SLOPES_HEIGHT + 2;
const int ROW_WORDS = (WINDOW_WIDTH + 4) / 4;
shared float tile[TILE_WIDTH * TILE_HEIGHT];
shared vec2 slopes[SLOPES_WIDTH * SLOPES_HEIGHT];

ivec2 place; // Of this lane in its group.
// Two rows of the next image. glslang miscompiles a parameter of a specialized size.
float upper[WINDOW_WIDTH + 1], lower[WINDOW_WIDTH + 1];

vec3 three_pixels(int at) {
    return vec3(tile[at], tile[at + 1], tile[at + 2]);
}

// The previous image and its Scharr derivatives, which are 0 outside it.
void load_tiles(Level level, ivec2 origin) {
    for (uint i = LANE; i < TILE_WIDTH * TILE_HEIGHT; i += LANES)
        tile[i] = float(mirrored_pixel(level, origin - 1 + ivec2(i % TILE_WIDTH, i / TILE_WIDTH)));
    barrier();
    for (uint i = LANE; i < SLOPES_WIDTH * SLOPES_HEIGHT; i += LANES) {
        ivec2 at = ivec2(i % SLOPES_WIDTH, i / SLOPES_WIDTH);
        int first = at.y * TILE_WIDTH + at.x;
        vec3 above = three_pixels(first), below = three_pixels(first + 2 * TILE_WIDTH);
        vec3 smoothed = 3 * (above + below) + 10 * three_pixels(first + TILE_WIDTH);
        vec2 slope = vec2(smoothed.z - smoothed.x, dot(below - above, vec3(3, 10, 3)));
        slopes[i] = all(lessThan(uvec2(origin + at), uvec2(level.size))) ? slope : vec2(0);
    }
    barrier();
}

// The window's moments, and the sum of its pixels times their derivatives.
vec3 read_window(out vec2 weighted) {
    vec3 moments = vec3(0);
    weighted = vec2(0);
    [[dont_unroll]] for (int y = place.y; y < place.y + WINDOW_HEIGHT; y++) {
        EACH(x, WINDOW_WIDTH) {
            vec2 slope = slopes[y * SLOPES_WIDTH + place.x + x];
            moments += slope.xxy * slope.xyy;
            weighted += slope * tile[(y + 1) * TILE_WIDTH + place.x + x + 1];
        }
    }
    return moments;
}

// BORDER_REFLECT_101 for one reflection, which is enough unless the window exceeds the image.
uint mirror(int at, int size) {
    return uint(max(size - 1 - abs(size - 1 - abs(at)), 0));
}

void read_row(Level level, ivec2 at) {
    uint row = level.offset + mirror(at.y, level.size.y) * level.stride;
    uint words[ROW_WORDS];
    if (at.x >= 0 && at.x + WINDOW_WIDTH < level.size.x) {
        uint first = (row + uint(at.x)) >> 2, low = pyramids[first];
        EACH(i, ROW_WORDS) {
            uint high = pyramids[first + i + 1];
            words[i] = join_words(low, high, uint(at.x) & 3);
            low = high;
        }
    } else {
        EACH(i, ROW_WORDS) words[i] = 0;
        EACH(x, WINDOW_WIDTH + 1)
            words[x / 4] |= pyramid_byte(row + mirror(at.x + x, level.size.x)) << (x % 4 * 8);
    }
    EACH(x, WINDOW_WIDTH + 1) lower[x] = float(byte_of(words[x / 4], x % 4));
}

// Sums the next image times the derivatives, with the window at `corner` and one pixel further
// right, down, and both.
mat4x2 correlate(Level level, ivec2 corner) {
    mat4x2 sums = mat4x2(0);
    EACH(x, WINDOW_WIDTH + 1) upper[x] = 0;
    [[dont_unroll]] for (int y = -1; y < WINDOW_HEIGHT; y++) {
        read_row(level, corner + ivec2(0, y + 1));
        if (y >= 0) {
            EACH(x, WINDOW_WIDTH) {
                vec2 slope = slopes[(place.y + y) * SLOPES_WIDTH + place.x + x];
                sums += outerProduct(slope, vec4(upper[x], upper[x + 1], lower[x], lower[x + 1]));
            }
        }
        EACH(x, WINDOW_WIDTH + 1) upper[x] = lower[x];
    }
    return sums;
}

vec2 first_estimate(ivec2 pixel) {
    if (int(dense_level) == top_level)
        return vec2(0);
    ivec2 size = level_of(int(dense_level) + 1).size;
    ivec2 low = pixel >> 1, high = min((pixel + 1) >> 1, size - 1);
    return 0.5 * (coarse[low.y * size.x + low.x] + coarse[low.y * size.x + high.x] +
                  coarse[high.y * size.x + low.x] + coarse[high.y * size.x + high.x]);
}

// A search that goes further than half a window has gone wrong, and is undone.
vec2 refine(Level level, ivec2 corner, vec2 start) {
    vec2 shift = start, weighted, last_delta = vec2(0);
    mat2 solver;
    bool settled = !invert_moments(read_window(weighted), solver);
    level.offset += next_offset;
    int iteration = 0;
    while (!settled && in_reach(level, corner + floor(shift))) {
        vec2 whole = floor(shift);
        mat4x2 sums = correlate(level, corner + ivec2(whole));
        EACH(i, 4) sums[i] = 32 * (solver * (sums[i] - weighted));
        do {
            vec2 far = shift - whole;
            vec2 delta = mix(mix(sums[0], sums[1], far.x), mix(sums[2], sums[3], far.x), far.y);
            settled = take_step(shift, delta, last_delta, iteration++);
        } while (!settled && floor(shift) == whole);
        if (!all(lessThanEqual(abs(shift - start), 0.5 * vec2(WINDOW))))
            return start;
    }
    return shift;
}

void main() {
    Level level = level_of(int(dense_level));
    uint across = uint(level.size.x + GROUP_WIDTH - 1) / GROUP_WIDTH;
    ivec2 origin = ivec2(UNCUT_GROUP % across * GROUP_WIDTH, UNCUT_GROUP / across * GROUP_HEIGHT);
    load_tiles(level, origin - WINDOW / 2);
    place = ivec2(LANE % GROUP_WIDTH, LANE / GROUP_WIDTH);
    ivec2 pixel = origin + place;
    if (all(lessThan(pixel, level.size)))
        flow[pixel.y * level.size.x + pixel.x] =
            refine(level, pixel - WINDOW / 2, first_estimate(pixel));
}
