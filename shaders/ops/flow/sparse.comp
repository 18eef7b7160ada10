#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// One workgroup takes a point through all levels, in OpenCV's fixed-point arithmetic. A lane keeps
// ROWS pixels of one column of the window in registers. All lanes get the same sums, and so take
// the same branches.
#include "common/points.glsl"
#include "ops/flow/search.glsl"

layout(constant_id = 2) const int ROWS = 7;
layout(constant_id = 3) const int LANES = 64;
layout(local_size_x_id = 4) in;

layout(std430, binding = 1) readonly buffer Points {
    uvec4 header;
    uvec2 pairs[];
} points;
layout(std430, binding = 2) writeonly buffer Moved {
    uvec4 header;
    Keypoint records[];
} moved;
layout(std430, binding = 3) writeonly buffer Flows {
    uvec4 header;
    uvec2 records[];
} flows;

// The window may move MARGIN pixels before the tile is loaded again.
const int MARGIN = 2, TEAMS = 8;
const int TILE_WIDTH = WINDOW_WIDTH + 1 + 2 * MARGIN, TILE_HEIGHT = WINDOW_HEIGHT + 1 + 2 * MARGIN;
shared int tile[TILE_WIDTH * TILE_HEIGHT];
shared vec3 lane_sums[LANES], team_sums[TEAMS];

ivec2 tile_origin;
ivec2 own_start;    // This lane's first pixel in the window.
int rows_to_skip;   // Rows that would pass the window's end are moved up, and overlap others.
int values[ROWS];   // Of the previous image, times 32.
ivec2 slopes[ROWS]; // Its derivatives; 0 for skipped rows.

vec3 group_sum(vec3 value) {
    lane_sums[LANE] = value;
    barrier();
    if (LANE < TEAMS) {
        EACH(i, LANES / TEAMS - 1) value += lane_sums[LANE + (i + 1) * TEAMS];
        team_sums[LANE] = value;
    }
    barrier();
    value = team_sums[0];
    EACH(i, TEAMS - 1) value += team_sums[i + 1];
    return value;
}

// A group_sum always lies between this and the last reading of the tile.
void load_tile(Level level, ivec2 corner) {
    tile_origin = corner - MARGIN;
    for (uint i = LANE; i < TILE_WIDTH * TILE_HEIGHT; i += LANES)
        tile[i] = int(mirrored_pixel(level, tile_origin + ivec2(i % TILE_WIDTH, i / TILE_WIDTH)));
    barrier();
}

int tile_index(ivec2 corner) {
    ivec2 at = corner - tile_origin + own_start;
    return at.y * TILE_WIDTH + at.x;
}

ivec4 bilinear_weights(vec2 corner) {
    vec2 far = corner - floor(corner), near = 1 - far;
    ivec3 weights = ivec3(roundEven(vec3(near.x * near.y, far.x * near.y, near.x * far.y) * 16384));
    return ivec4(weights, 16384 - weights.x - weights.y - weights.z);
}

int blend(ivec2 upper, ivec2 lower, ivec4 weights, int shift) {
    ivec2 terms = upper * weights.xy + lower * weights.zw;
    return (terms.x + terms.y + (1 << (shift - 1))) >> shift;
}

ivec4 four_pixels(int at) {
    return ivec4(tile[at - 1], tile[at], tile[at + 1], tile[at + 2]);
}

// Fills `values` and `slopes`, and returns their moments. Derivatives are 0 outside the image.
vec3 read_window(Level level, vec2 corner) {
    ivec2 whole = ivec2(floor(corner)), first = whole + own_start;
    load_tile(level, whole);
    ivec4 weights = bilinear_weights(corner);
    ivec2 columns_inside = ivec2(lessThan(uvec2(first.x, first.x + 1), uvec2(level.size.x)));
    int at = tile_index(whole);
    ivec4 above = four_pixels(at - TILE_WIDTH), here = four_pixels(at);
    ivec2 upper_x = ivec2(0), upper_y = ivec2(0);
    ivec3 moments = ivec3(0);
    EACH(row, ROWS + 1) {
        ivec4 below = four_pixels(at + (row + 1) * TILE_WIDTH);
        ivec4 smoothed = 3 * (above + below) + 10 * here, rise = below - above;
        ivec2 inside = uint(first.y + row) < uint(level.size.y) ? columns_inside : ivec2(0);
        ivec2 x = inside * (smoothed.zw - smoothed.xy);
        ivec2 y = inside * (3 * (rise.xy + rise.zw) + 10 * rise.yz);
        if (row > 0) {
            ivec2 slope = ivec2(blend(upper_x, x, weights, 14), blend(upper_y, y, weights, 14));
            slope = row > rows_to_skip ? slope : ivec2(0);
            moments += slope.xxy * slope.xyy;
            slopes[max(row - 1, 0)] = slope;
            values[max(row - 1, 0)] = blend(above.yz, here.yz, weights, 9);
        }
        above = here, here = below, upper_x = x, upper_y = y;
    }
    return group_sum(vec3(moments));
}

// Sums the differences from the next image: times each derivative, and by magnitude.
vec3 compare_window(Level level, vec2 corner, bool tile_is_stale) {
    ivec2 whole = ivec2(floor(corner));
    if (tile_is_stale || any(greaterThan(uvec2(whole - tile_origin), uvec2(2 * MARGIN))))
        load_tile(level, whole);
    ivec4 weights = bilinear_weights(corner);
    int at = tile_index(whole);
    ivec2 upper = ivec2(tile[at], tile[at + 1]);
    ivec3 sums = ivec3(0);
    EACH(row, ROWS) {
        at += TILE_WIDTH;
        ivec2 lower = ivec2(tile[at], tile[at + 1]);
        int difference = blend(upper, lower, weights, 9) - values[row];
        sums += ivec3(difference * slopes[row], row >= rows_to_skip ? abs(difference) : 0);
        upper = lower;
    }
    return group_sum(vec3(sums));
}

// Improves `target`, in the level's pixels. Level 0 returns the error, or -1 for a lost point.
float search_level(int index, vec2 point, inout vec2 target) {
    const vec2 half_window = vec2(WINDOW - 1) * 0.5;
    Level level = level_of(index);
    mat2 solver;
    if (!invert_moments(read_window(level, point - half_window), solver))
        return -1;
    level.offset += next_offset;
    vec2 corner = target - half_window, last_delta = vec2(0);
    bool settled = false;
    float error = -1;
    for (int iteration = 0; in_reach(level, corner) && !(settled && index > 0); iteration++) {
        vec3 sums = compare_window(level, corner, iteration == 0);
        if (settled) {
            error = sums.z / float(32 * WINDOW_WIDTH * WINDOW_HEIGHT);
            break;
        }
        settled = take_step(corner, solver * sums.xy, last_delta, iteration);
    }
    target = corner + half_window;
    return error;
}

Keypoint read_point(uint index) {
    if (from_pixels != 0)
        return Keypoint(vec4(ivec2(points.pairs[index]), 1, -1), uvec4(0));
    return Keypoint(uintBitsToFloat(uvec4(points.pairs[4 * index], points.pairs[4 * index + 1])),
                    uvec4(points.pairs[4 * index + 2], 0, 0));
}

float follow(vec2 point, inout vec2 target) {
    int first_row = int(LANE) / WINDOW_WIDTH * ROWS;
    own_start = ivec2(int(LANE) % WINDOW_WIDTH, min(first_row, WINDOW_HEIGHT - ROWS));
    rows_to_skip = first_row - own_start.y;
    float error = -1;
    target /= float(2 << top_level);
    for (int index = top_level; index >= 0; index--) {
        target *= 2;
        error = search_level(index, ldexp(point, ivec2(-index)), target);
    }
    return error;
}

void main() {
    uvec4 header = points.header;
    uint index = UNCUT_GROUP, count = min(header.x, max_points);
    if (index == 0 && LANE == 0) {
        bool truncated = header.z != 0 || header.x > count;
        moved.header = uvec4(count, max(header.x, header.y), truncated, 0);
        flows.header = uvec4(count, 0, 0, 0);
    }
    if (index >= count)
        return;
    vec2 point = read_point(index).place.xy, target = point;
    float error = -1;
    if (all(greaterThanEqual(point, vec2(-0.5))) && all(lessThanEqual(point, full_size - 0.5))) {
        uint guess = guesses + 4 + 8 * index;
        if (guesses != 0 && index < pyramids[guesses])
            target = uintBitsToFloat(uvec2(pyramids[guess], pyramids[guess + 1]));
        error = follow(point, target);
    }
    if (LANE == 0) {
        Keypoint record = read_point(index);
        record.place.xy = target;
        moved.records[index] = record;
        flows.records[index] = uvec2(error >= 0, floatBitsToUint(max(error, 0)));
    }
}
