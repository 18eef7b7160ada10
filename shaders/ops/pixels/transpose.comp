#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Transposes a square tile through shared memory, so that both reads and writes follow rows.
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint PIXEL_SIZE = 4;
layout(constant_id = 1) const uint SIDE = 32;

IMAGE_INPUT(source, 0)
IMAGE_OUTPUT(target, 1)

layout(push_constant) uniform vks_transpose_push {
    uint width, height, source_stride, target_stride, tiles_across;
};

// In the tile, each pixel has whole words to itself.
const uint WORDS = (PIXEL_SIZE + 3) / 4, PITCH = (SIDE + 1) * WORDS;
const uint LOADS = SIDE * SIDE * WORDS / 128, ROW_WORDS = SIDE * PIXEL_SIZE / 4;
shared uint tile[SIDE * PITCH];

uint address_of(uint left, uint top, uint load) {
    uint at = load * 128 + LANE, y = min(top + at / (SIDE * WORDS), height - 1);
    return y * source_stride + left * PIXEL_SIZE + at % (SIDE * WORDS) * min(PIXEL_SIZE, 4);
}

uint turned_word(uint row, uint word) {
    if (PIXEL_SIZE % 4 == 0)
        return tile[word / WORDS * PITCH + row * WORDS + word % WORDS];
    uvec4 bytes;
    [[unroll]] for (uint i = 0; i < 4; i++) {
        uint at = 4 * word + i;
        bytes[i] = byte_of(tile[at / PIXEL_SIZE * PITCH + row], at % PIXEL_SIZE);
    }
    return pack_bytes(bytes);
}

void main() {
    uint left = GROUP % tiles_across * SIDE, top = GROUP / tiles_across * SIDE;
    if (top >= height)
        return;
    uint loaded[LOADS];
    [[unroll]] for (uint i = 0; i < LOADS; i++)
        loaded[i] = source_clamped(address_of(left, top, i) >> 2);
    if ((PIXEL_SIZE | source_stride) % 4 != 0) {
        [[unroll]] for (uint i = 0; i < LOADS; i++) {
            uint address = address_of(left, top, i);
            loaded[i] = join_words(loaded[i], source_clamped((address >> 2) + 1), address & 3);
        }
    }
    [[unroll]] for (uint i = 0; i < LOADS; i++) {
        uint at = i * 128 + LANE;
        tile[at / (SIDE * WORDS) * PITCH + at % (SIDE * WORDS)] = loaded[i];
    }
    barrier();
    for (uint i = 0; i < SIDE * ROW_WORDS / 128; i++) {
        uint at = i * 128 + LANE, row = at / ROW_WORDS, word = at % ROW_WORDS;
        uint offset = top * PIXEL_SIZE + 4 * word;
        if (left + row < width && offset < target_stride)
            target_words[((left + row) * target_stride + offset) >> 2] = turned_word(row, word);
    }
}
