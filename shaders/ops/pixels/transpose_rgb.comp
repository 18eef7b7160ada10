#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Transposes a tile of 64 x 64 pixels of three bytes. In shared memory, each has a word to itself.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;

IMAGE_INPUT(source, 0)
IMAGE_OUTPUT(target, 1)

layout(push_constant) uniform vks_transpose_push {
    uint width, height, source_stride, target_stride, tiles_across;
};

const uint SIDE = 64, ROW_WORDS = SIDE * 3 / 4;

// The tile is stored transposed, and spread over the banks as in transpose_bytes.comp.
shared uint tile[SIDE * SIDE];

uint place(uint row, uint pixel) {
    return row * SIDE + (pixel ^ row / 4 * 2);
}

// A lane takes four pixels from each eighth row.
void load_tile(uint left, uint top) {
    uint x = LANE % 16 * 4, addresses[8];
    uvec4 words[8];
    [[unroll]] for (uint i = 0; i < 8; i++) {
        addresses[i] = min(top + LANE / 16 + 8 * i, height - 1) * source_stride + 3 * (left + x);
        [[unroll]] for (uint j = 0; j < 3; j++) words[i][j] = source_clamped(addresses[i] / 4 + j);
    }
    if (source_stride % 4 != 0) {
        [[unroll]] for (uint i = 0; i < 8; i++) {
            words[i].w = source_clamped(addresses[i] / 4 + 3);
            [[unroll]] for (uint j = 0; j < 3; j++)
                words[i][j] = join_words(words[i][j], words[i][j + 1], addresses[i] % 4);
        }
    }
    [[unroll]] for (uint i = 0; i < 8; i++) {
        uvec3 row = words[i].xyz;
        uvec4 pixels = uvec4(row.x, row.xy >> uvec2(24, 16) | row.yz << uvec2(8, 16), row.z >> 8);
        [[unroll]] for (uint j = 0; j < 4; j++)
            tile[place(x + j, LANE / 16 + 8 * i)] = pixels[j] & 0xFFFFFF;
    }
}

void main() {
    uint left = GROUP % tiles_across * SIDE, top = GROUP / tiles_across * SIDE;
    if (top >= height)
        return;
    load_tile(left, top);
    barrier();
    // Three steps cover eight rows, so a lane meets the same three places in each eight.
    [[unroll]] for (uint step = 0; step < 3; step++) {
        uint at = 128 * step + LANE, word = at % ROW_WORDS, offset = 3 * top + 4 * word;
        uint pixel = 4 * word / 3, skipped = 8 * (word % 3);
        [[unroll]] for (uint i = 0; i < 8; i++) {
            uint row = at / ROW_WORDS + 8 * i;
            uint bytes =
                tile[place(row, pixel)] >> skipped | tile[place(row, pixel + 1)] << (24 - skipped);
            if (left + row < width && offset < target_stride)
                target_words[((left + row) * target_stride + offset) / 4] = bytes;
        }
    }
}
