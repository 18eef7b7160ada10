#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Adds a share of the image to the histogram. Bytes are counted by value, and sorted into bins
// once for each workgroup.
#include "common/float_keys.glsl"
#include "histogram/counters.glsl"

layout(constant_id = 2) const bool FLOAT = false;
layout(constant_id = 3) const uint CHANNELS = 1;

#define PUSH uint bins, copy_bits; float low, scale;
#include "common/masked.glsl"

// For bytes, each value's bin, or `bins` for none. For floats, the key at which each bin starts,
// and that of the range's end.
layout(std430, binding = 2) readonly buffer Table { uint table[]; };
layout(std430, binding = 3) buffer Histogram { uint histogram[]; };

// Floats only find the nearest edge. The table says exactly on which side of it the value lies.
void count_float(uint bits, uint channel) {
    float place = clamp((uintBitsToFloat(bits) - low) * scale + 0.5, 0, float(bins));
    uint edge = min(uint(place), bins);
    uint bin = edge - uint(float_key(bits) < table[edge]);
    if (bin < bins && is_number(bits))
        count(bin * CHANNELS + channel, copy_bits);
}

void count_slot(uvec4 quad, uint slot, uint first_channel) {
    uint channel = (first_channel + slot) % CHANNELS;
    if (FLOAT)
        count_float(quad[slot % 4], channel);
    else
        count(byte_of(quad[slot / 4], slot % 4) * CHANNELS + channel, copy_bits);
}

void count_quad(uvec4 quad, uvec2 at) {
    uint chosen = chosen_slots(at.x, at.y), first_channel = at.x * SLOTS % CHANNELS;
    if (chosen == ALL_SLOTS) {
        [[unroll]] for (uint slot = 0; slot < SLOTS; slot++) count_slot(quad, slot, first_channel);
    } else {
        for (; chosen != 0; chosen &= chosen - 1)
            count_slot(quad, findLSB(chosen), first_channel);
    }
}

uvec4 read(uvec2 at) {
    return at.y < height ? source_quad(at.y * source_stride + 16 * at.x) : uvec4(0);
}

void main() {
    uint index = GROUP * LANES + LANE, all_lanes = gl_NumWorkGroups.x * LANES;
    uvec2 at = uvec2(index % row_quads, index / row_quads);
    uvec2 move = uvec2(all_lanes % row_quads, all_lanes / row_quads);
    uvec4 quad = read(at);
    uint cells = (FLOAT ? bins : 256) * CHANNELS;
    clear_counters(cells, copy_bits);
    // The next quad is on its way while this one is counted.
    while (at.y < height) {
        uvec2 next_at = at + move;
        if (next_at.x >= row_quads)
            next_at = uvec2(next_at.x - row_quads, next_at.y + 1);
        uvec4 next = read(next_at);
        count_quad(quad, at);
        quad = next;
        at = next_at;
    }
    barrier();
    for (uint cell = LANE; cell < cells; cell += LANES) {
        uint bin = FLOAT ? cell / CHANNELS : table[cell / CHANNELS];
        uint total = cell_total(cell, copy_bits);
        if (total != 0 && bin < bins)
            atomicAdd(histogram[bin * CHANNELS + cell % CHANNELS], total);
    }
}
