#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Finds the pixels whose gradient is a maximum across the edge, and joins those of one tile.
#include "ops/edges/tiles.glsl"

layout(constant_id = 0) const bool L2 = false;

layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Forest { uvec2 node_pairs[]; };
layout(std140, binding = 2) uniform vks_canny_values { ivec2 thresholds[2]; }; // L1 and L2.

shared uint nodes[TILE_BLOCKS.x * TILE_BLOCKS.y];
#include "ops/edges/forest.glsl"

// The pixels from x - 2 to x + 5, with the image's border repeated.
uvec2 load_row(int x, int y) {
    uint start = clamp(y, 0, size.y - 1) * source_stride + max(x - 2, 0);
    uvec3 at = min(start / 4 + uvec3(0, 1, 2), last_source_word);
    uvec3 words = uvec3(source[at.x], source[at.y], source[at.z]);
    uint shift = 8 * (start % 4);
    uvec2 row = words.xy >> shift | words.yz << 1 << 31 - shift;
    if (x == 0)
        row = uvec2(row.x << 16 | (row.x & 255) * 0x101, row.y << 16 | row.x >> 16);
    int last = size.x + 1 - x;
    if (last < 7) {
        uint repeated = ((last < 4 ? row.x : row.y) >> 8 * (last & 3) & 255) * 0x1010101;
        uint beyond = 0xffffff00u << 8 * (last & 3);
        uvec2 outside = last < 4 ? uvec2(beyond, ~0u) : uvec2(0, beyond);
        row = row & ~outside | repeated & outside;
    }
    return row;
}

// Floats hold all of these integers exactly, and most GPUs have more units for them.
vec2 gradients[6][6];
float magnitudes[6][6];

void apply_sobel(ivec2 corner) {
    vec2 across[8][6]; // Each row's difference and its smoothed value.
    [[unroll]] for (int j = 0; j < 8; j++) {
        uvec2 row = load_row(corner.x, corner.y + j - 2);
        float pixels[8];
        [[unroll]] for (int i = 0; i < 8; i++)
            pixels[i] = float(row[i / 4] >> 8 * (i % 4) & 255);
        [[unroll]] for (int i = 0; i < 6; i++)
            across[j][i] =
                vec2(pixels[i + 2] - pixels[i], pixels[i] + 2 * pixels[i + 1] + pixels[i + 2]);
    }
    [[unroll]] for (int j = 0; j < 6; j++) {
        [[unroll]] for (int i = 0; i < 6; i++) {
            vec2 d = vec2(across[j][i].x + 2 * across[j + 1][i].x + across[j + 2][i].x,
                          across[j + 2][i].y - across[j][i].y);
            bool inside = all(lessThan(uvec2(corner + ivec2(i, j) - 1), uvec2(size)));
            gradients[j][i] = d;
            magnitudes[j][i] = inside ? L2 ? d.x * d.x + d.y * d.y : abs(d.x) + abs(d.y) : 0;
        }
    }
}

// With OpenCV's tangent of 22.5 degrees and its way of breaking ties. All magnitudes are whole
// numbers, and 0 is never a maximum.
bool is_ridge(int i, int j) {
    vec2 d = gradients[j][i];
    float slope = abs(d.x) * (13573.0 / 32768.0);
    float left_right = max(magnitudes[j][i - 1], magnitudes[j][i + 1] - 1);
    float up_down = max(magnitudes[j - 1][i], magnitudes[j + 1][i] - 1);
    float rising = max(magnitudes[j - 1][i + 1], magnitudes[j + 1][i - 1]);
    float falling = max(magnitudes[j - 1][i - 1], magnitudes[j + 1][i + 1]);
    precise float excess = abs(d.y) - 2 * abs(d.x);
    float rival = mix(falling, rising, d.x * d.y < 0);
    rival = mix(mix(rival, up_down, excess > slope), left_right, abs(d.y) < slope);
    return magnitudes[j][i] > rival;
}

// Four bits for each of the lane's blocks: its weak or strong pixels in x, the strong in y.
uvec2 classify(ivec2 corner) {
    vec2 bounds = vec2(thresholds[L2 ? 1 : 0]);
    apply_sobel(corner);
    uvec2 found = uvec2(0);
    [[unroll]] for (int j = 0; j < 4; j++) {
        [[unroll]] for (int i = 0; i < 4; i++) {
            uint bit = 1u << 8 * (j / 2) + 4 * (i / 2) + 2 * (j % 2) + i % 2;
            float height = is_ridge(i + 1, j + 1) ? magnitudes[j + 1][i + 1] : -1;
            found |= uvec2(height > bounds.x ? bit : 0, height > bounds.y ? bit : 0);
        }
    }
    return found;
}

int own_index(int block) {
    return (lane_block().y + block / 2) * TILE_BLOCKS.x + lane_block().x + block % 2;
}

// North-west, north, north-east and west: the other four neighbours look back at this block.
ivec2 direction(int number) {
    return number < 3 ? ivec2(number - 1, -1) : ivec2(-1, 0);
}

int neighbour_index(int block, int number) {
    return own_index(block) + direction(number).y * TILE_BLOCKS.x + direction(number).x;
}

// Lists the joins first, so that the lanes of a subgroup make theirs together.
void join_neighbours() {
    uint joins = 0;
    [[unroll]] for (int block = 0; block < 4; block++) {
        uint own = nodes[own_index(block)];
        [[unroll]] for (int number = 0; number < 4; number++) {
            ivec2 at = lane_block() + ivec2(block % 2, block / 2) + direction(number);
            uint other = nodes[max(neighbour_index(block, number), 0)];
            other = all(lessThan(uvec2(at), uvec2(TILE_BLOCKS))) ? other : 0;
            bool needed = touches(own, other, direction(number)) && (own ^ other) > ALL_PIXELS;
            joins |= needed ? 1u << 4 * block + number : 0;
        }
    }
    for (; joins != 0; joins &= joins - 1) {
        int next = findLSB(joins);
        join(own_index(next >> 2) + 1, neighbour_index(next >> 2, next & 3) + 1);
    }
}

// A node of the tile as the buffer holds it, with its root for a parent.
uint export_node(ivec2 first, uint pixels, int block) {
    uint own = pixels >> 4 * block & ALL_PIXELS;
    uint root = parent_of(find_root(own != 0 ? own_index(block) + 1 : STRONG));
    ivec2 at = ivec2((root - 1) % TILE_BLOCKS.x, (root - 1) / TILE_BLOCKS.x);
    return with_parent(own, root == STRONG ? STRONG : node_index(first + at) + 1);
}

void main() {
    if (past_last_tile())
        return;
    ivec2 first = first_block(GROUP), corner = 2 * (first + lane_block());
    uvec2 found = uvec2(0);
    if (all(lessThan(corner, size)))
        found = classify(corner);
    [[unroll]] for (int block = 0; block < 4; block++) {
        uvec2 own = found >> 4 * block & ALL_PIXELS;
        nodes[own_index(block)] = with_parent(own.x, own.y != 0 ? STRONG : own_index(block) + 1);
    }
    barrier();
    if (found.x != 0)
        join_neighbours();
    barrier();
    [[unroll]] for (int row = 0; row < 2; row++)
        node_pairs[node_index(first + lane_block() + ivec2(0, row)) / 2] =
            uvec2(export_node(first, found.x, 2 * row), export_node(first, found.x, 2 * row + 1));
}
