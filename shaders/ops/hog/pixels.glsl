// Resizes straight from the frame, bit for bit as INTER_LINEAR_EXACT, and applies gamma.
// The including shader declares the push constants frame_size, row_stride and next_row. These and
// all addresses here count whole pixels, or bytes if the frame is UNALIGNED.
#include "ops/hog/tables.glsl"
#include "passes/frame/pixel.glsl"

layout(constant_id = 2) const uint NEXT_COLUMN = 1;

#ifdef GREY
#define CHANNELS 1
#define Pixel float
#define CHANNEL(pixel, channel) pixel
#else
#define CHANNELS 3
#define Pixel vec3 // Blue, green, red.
#define CHANNEL(pixel, channel) pixel[channel]
#endif

// Gamma comes from a table: a device's sqrt may be off by a bit, which would break ties between
// channels.
#ifdef TEXELS
#define GAMMA(value) uintBitsToFloat(TABLE(GAMMA_TABLE + (value)))
#else
shared float gamma[256];
#define GAMMA(value) gamma[value]

// Every lane calls this before it samples.
void load_gamma() {
    for (uint i = LANE; i < 256; i += gl_WorkGroupSize.x)
        gamma[i] = uintBitsToFloat(TABLE(GAMMA_TABLE + i));
    barrier();
}
#endif

// src/ops/hog/taps.h says what a tap holds.
struct Column {
    uint address, weight;
    bool red_wins_ties;
};

Column load_column(uint tap_at) {
    uint tap = TABLE(tap_at);
    return Column(ITEM * frame_size + bitfieldExtract(tap, 9, 22), tap & 511, tap >> 31 != 0);
}

Pixel sample_pixel(Column column, uint row_tap) {
    uint top = column.address + (row_tap >> 9) * row_stride, bottom = top + next_row;
    uvec4 quad = uvec4(read_pixel(top), read_pixel(top + NEXT_COLUMN), read_pixel(bottom),
                       read_pixel(bottom + NEXT_COLUMN));
    uint right = column.weight, left = 256 - right, below = row_tap & 511, above = 256 - below;
#ifdef GREY
    uvec2 rows = quad.xz * left + quad.yw * right;
    return GAMMA((rows.x * above + rows.y * below + 32768) >> 16);
#else
    // The outer channels are blended together, 16 bits each. Subtracting them from the blend of the
    // whole word leaves the middle channel, in fewer operations than masking it first.
    uvec2 outer = (quad.xz & 0xff00ffu) * left + (quad.yw & 0xff00ffu) * right;
    uvec2 middle = (quad.xz * left + (quad.yw * right - outer)) & 0xffff00u;
    uint last = (outer.x >> 16) * above + ((outer.y >> 16) * below + 32768);
    uint first = outer.x * above + (outer.y * below + (last * 0xffff0000u + 0x80008000u));
    vec3 pixel = vec3(GAMMA(first >> 16),
                      GAMMA((middle.x * above + (middle.y * below + (32768 << 8))) >> 24),
                      GAMMA(last >> 16));
    return mix(pixel.bgr, pixel, bvec3(BLUE_FIRST));
#endif
}
