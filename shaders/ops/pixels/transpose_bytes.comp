#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Transposes a tile of 128 x 128 bytes: blocks of 4 x 4 in registers, and their words through
// shared memory.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;

IMAGE_INPUT(source, 0)
IMAGE_OUTPUT(target, 1)

layout(push_constant) uniform vks_transpose_push {
    uint width, height, source_stride, target_stride, tiles_across;
};

shared uint tile[128 * 32];

// The tile fills all the shared memory of the floor, so an exclusive or spreads the rows over the
// banks in place of padding.
uint place(uint row, uint word) {
    return row * 32 + (word ^ (row / 16 * 4));
}

uvec4 transpose_block(uvec4 rows) {
    uvec2 even = rows.xz & 0x00FF00FF | rows.yw << 8 & 0xFF00FF00u;
    uvec2 odd = rows.xz >> 8 & 0x00FF00FF | rows.yw & 0xFF00FF00u;
    uvec2 upper = uvec2(even.x, odd.x), lower = uvec2(even.y, odd.y);
    return uvec4(upper & 0xFFFF | lower << 16, upper >> 16 | lower & 0xFFFF0000u);
}

void main() {
    uint left = GROUP % tiles_across * 128, top = GROUP / tiles_across * 128, quad = LANE % 8;
    if (top >= height)
        return;
    for (uint word = LANE / 8; word < 32; word += 16) {
        uvec4 rows[4];
        uvec4 at =
            min(top + 4 * word + uvec4(0, 1, 2, 3), height - 1) * source_stride + left + 16 * quad;
        // With no branch between them, the four loads are in flight together.
        if (source_stride % 16 == 0 && left + 128 <= width) {
            [[unroll]] for (uint i = 0; i < 4; i++) rows[i] = source_quads[at[i] >> 4];
        } else {
            [[unroll]] for (uint i = 0; i < 4; i++) rows[i] = source_quad(at[i]);
        }
        [[unroll]] for (uint i = 0; i < 4; i++) {
            uvec4 turned = transpose_block(uvec4(rows[0][i], rows[1][i], rows[2][i], rows[3][i]));
            [[unroll]] for (uint j = 0; j < 4; j++)
                tile[place(16 * quad + 4 * i + j, word)] = turned[j];
        }
    }
    barrier();
    for (uint row = LANE / 8; row < min(128, width - left); row += 16) {
        uint at = place(row, 4 * quad), start = (left + row) * target_stride;
        target_put_quad(start + top + 16 * quad,
                        uvec4(tile[at], tile[at + 1], tile[at + 2], tile[at + 3]),
                        start + target_stride);
    }
}
