// Resizes straight from the frame, bit for bit as INTER_LINEAR_EXACT, and applies gamma.
// The including shader declares the push constants frame_size, row_stride, next_column and
// next_row, all in bytes.
#include "hog/tables.glsl"

layout(constant_id = 1) const bool BLUE_FIRST = false;
layout(constant_id = 2) const bool UNALIGNED = false;

layout(std430, binding = 1) readonly buffer Frame { uint frame[]; };

#ifdef GREY
#define CHANNELS 1
#define Pixel float
#define CHANNEL(pixel, channel) pixel
#else
#define CHANNELS 3
#define Pixel vec3 // Blue, green, red.
#define CHANNEL(pixel, channel) pixel[channel]
#endif

// A device's sqrt may be off by a bit, which would break ties between channels.
shared float gamma[256];

// Every lane calls this before it samples.
void load_gamma() {
    for (uint i = LANE; i < 256; i += gl_WorkGroupSize.x)
        gamma[i] = uintBitsToFloat(tables[GAMMA_TABLE + i]);
    barrier();
}

// src/hog/taps.h says what a tap holds.
struct Column {
    uint address, weight;
    bool red_wins_ties;
};

// Addresses count words where each pixel is one, and bytes otherwise.
#ifdef GREY
#define UNIT(bytes) (bytes)
#else
#define UNIT(bytes) (UNALIGNED ? (bytes) : (bytes) >> 2)
#endif

Column load_column(uint tap_at) {
    uint tap = tables[tap_at];
    return Column(UNIT(ITEM * frame_size + bitfieldExtract(tap, 9, 22)), tap & 511,
                  tap >> 31 != 0);
}

#ifdef GREY
uint resize_row(uint address, uint weight) {
    uint next = address + next_column;
    uint left = bitfieldExtract(frame[address >> 2], int(address & 3) * 8, 8);
    uint right = bitfieldExtract(frame[next >> 2], int(next & 3) * 8, 8);
    return left * (256 - weight) + right * weight;
}

Pixel sample_pixel(Column column, uint row_tap) {
    uint address = column.address + (row_tap >> 9) * row_stride, weight = row_tap & 511;
    uint top = resize_row(address, column.weight);
    uint bottom = resize_row(address + next_row, column.weight);
    return gamma[(top * (256 - weight) + bottom * weight + 32768) >> 16];
}
#else
uint read_pixel(uint address) {
    if (!UNALIGNED)
        return frame[address];
    uint shift = (address & 3) * 8;
    return frame[address >> 2] >> shift | frame[(address + 2) >> 2] << (31 - shift) << 1;
}

// Two channels fit one word, 16 bits each. Taking them from the blend of the whole words leaves the
// middle one in bits 8 to 23.
void resize_row(uint address, uint weight, out uint outer, out uint middle) {
    uint left = read_pixel(address), right = read_pixel(address + UNIT(next_column));
    outer = (left & 0xff00ff) * (256 - weight) + (right & 0xff00ff) * weight;
    middle = (left * (256 - weight) + right * weight - outer) & 0xffff00;
}

Pixel sample_pixel(Column column, uint row_tap) {
    uint address = column.address + (row_tap >> 9) * UNIT(row_stride);
    uint below = row_tap & 511, above = 256 - below;
    uint top_outer, top_middle, bottom_outer, bottom_middle;
    resize_row(address, column.weight, top_outer, top_middle);
    resize_row(address + UNIT(next_row), column.weight, bottom_outer, bottom_middle);
    uint first = (top_outer & 0xffff) * above + (bottom_outer & 0xffff) * below + 32768;
    uint middle = top_middle * above + bottom_middle * below + (32768 << 8);
    uint last = (top_outer >> 16) * above + (bottom_outer >> 16) * below + 32768;
    vec3 pixel = vec3(gamma[first >> 16], gamma[middle >> 24], gamma[last >> 16]);
    return BLUE_FIRST ? pixel : pixel.bgr;
}
#endif
