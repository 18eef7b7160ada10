// What both pyramid steps share. A lane walks down a chunk of PIXELS columns of the smaller level.
// It filters down the columns first, on whole words whatever their channels, and then along the
// row, where every index is a constant and so selects a register.
#include "common/each.glsl"
#include "common/groups.glsl"
#include "common/image.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint CHANNELS = 1;
layout(constant_id = 1) const uint PIXELS = 8;

IMAGE_INPUT(source, 0)
IMAGE_OUTPUT(target, 1)

layout(push_constant) uniform vks_pyramid_push {
    int width, height;
    uint source_offset, source_stride, target_offset, target_stride, target_row_size;
    uint chunks_across, lane_rows;
};

// Sums holds the column sums of a word's elements. Those of bytes fit 16 bits.
#ifdef FLOAT
#define Value float
#define Sums float
const uint PER_WORD = 1;

Sums to_sums(uint word) {
    return uintBitsToFloat(word);
}

Value sum_at(Sums sums, uint index) {
    return sums;
}

uint to_element(Value sum, uint bits) {
    return floatBitsToUint(sum * (1.0 / float(1 << bits)));
}
#else
#define Value uint
#define Sums uvec2
const uint PER_WORD = 4;

Sums to_sums(uint word) {
    return uvec2(word, word >> 8) & 0x00FF00FF;
}

Value sum_at(Sums sums, uint index) {
    uint pair = index % 2 == 0 ? sums.x : sums.y;
    return index < 2 ? pair & 0xFFFF : pair >> 16;
}

uint to_element(Value sum, uint bits) {
    return (sum + (1 << (bits - 1))) >> bits;
}
#endif

// A lane reads SPAN pixels: HALO before its own, which start a word, and one after them.
const uint SPAN = HALO + SOURCE_PIXELS + 1;
const uint LEAD_WORDS = (HALO * CHANNELS + PER_WORD - 1) / PER_WORD;
const uint WORDS = LEAD_WORDS + ((SOURCE_PIXELS + 1) * CHANNELS + PER_WORD - 1) / PER_WORD;
const uint TARGET_WORDS = TARGET_PIXELS * CHANNELS / PER_WORD;

Value span[SPAN * CHANNELS];
uint result[TARGET_WORDS];

uint row_address(uint chunk, int y) {
    return source_offset + uint(y) * source_stride +
           chunk * SOURCE_PIXELS * CHANNELS * 4 / PER_WORD;
}

void read_row(uint address, out uint words[WORDS]) {
    if (PER_WORD == 1 && CHANNELS == 4 && (source_offset | source_stride) % 16 == 0) {
        EACH(i, WORDS / 4) {
            uint at = (address >> 4) - LEAD_WORDS / 4 + i;
            uvec4 quad = source_quads[min(at, uint(source_words.length()) / 4 - 1)];
            EACH(j, 4) words[4 * i + j] = quad[j];
        }
        return;
    }
    EACH(i, WORDS) words[i] = source_clamped((address >> 2) - LEAD_WORDS + i);
}

// This is separate from read_row, so that the loads of several rows are in flight together.
void align_row(uint address, inout uint words[WORDS]) {
    if (PER_WORD == 1 || source_stride % 4 == 0)
        return;
    uint after = source_clamped((address >> 2) - LEAD_WORDS + WORDS);
    EACH(i, WORDS - 1) words[i] = join_words(words[i], words[i + 1], address & 3);
    words[WORDS - 1] = join_words(words[WORDS - 1], after, address & 3);
}

void fill_span(Sums columns[WORDS]) {
    EACH(i, SPAN * CHANNELS) {
        uint element = i + LEAD_WORDS * PER_WORD - HALO * CHANNELS;
        span[i] = sum_at(columns[element / PER_WORD], element % PER_WORD);
    }
}

void copy_pixel_if(bool wanted, uint to, uint from) {
    EACH(c, CHANNELS) {
        Value kept = span[to * CHANNELS + c], copied = span[from * CHANNELS + c];
        span[to * CHANNELS + c] = wanted ? copied : kept;
    }
}

void set_result(uint index, uint element) {
    result[index / PER_WORD] |= element << (8 * (index % PER_WORD));
}

void write_row(uint chunk, uint y) {
    uint row = target_offset + y * target_stride, row_end = row + target_row_size;
    uint address = row + chunk * 4 * TARGET_WORDS;
    if (TARGET_WORDS % 4 == 0) {
        EACH(i, TARGET_WORDS / 4) {
            uvec4 quad;
            EACH(j, 4) quad[j] = result[4 * i + j];
            target_put_quad(address + 16 * i, quad, row_end);
        }
    } else {
        EACH(i, TARGET_WORDS) {
            if (address + 4 * i < row_end)
                target_words[(address >> 2) + i] = result[i];
        }
    }
}
