#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Adds a share of the image to the histogram. Bytes are counted by value, and sorted into bins
// once for each workgroup.
#include "common/float_keys.glsl"
#include "histogram/counters.glsl"

layout(constant_id = 3) const bool FLOAT = false;
layout(constant_id = 4) const uint CHANNELS = 1;

const uint IN_FLIGHT = 4;

#define PUSH uint bins; float low, scale;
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
    // With no branch, the look-ups of several values overlap.
    count(min(bin, bins - 1) * CHANNELS + channel, uint(bin < bins) & uint(is_number(bits)));
}

void count_slot(uvec4 quad, uint slot, uint first_channel) {
    uint channel = (first_channel + slot) % CHANNELS;
    if (FLOAT)
        count_float(quad[slot % 4], channel);
    else
        count(byte_of(quad[slot / 4], slot % 4) * CHANNELS + channel, 1);
}

void count_all_slots(uvec4 quad, uint x) {
    [[unroll]] for (uint slot = 0; slot < SLOTS; slot++)
        count_slot(quad, slot, x * SLOTS % CHANNELS);
}

// The lanes of the whole pass take the quads of a part of the image, `across` wide, in turn.
uvec2 position(uint index, uint across) {
    return uvec2(index % across, index / across);
}

uvec2 advance(uvec2 at, uvec2 move, uint across) {
    at += move;
    return at.x < across ? at : uvec2(at.x - across, at.y + 1);
}

// The first quads of each row, which must be aligned and count in full.
void count_plain(uint across) {
    uvec2 at = position(GROUP * LANES + LANE, across);
    uvec2 move = position(gl_NumWorkGroups.x * LANES, across);
    while (at.y < height) {
        uvec2 places[IN_FLIGHT];
        uvec4 quads[IN_FLIGHT];
        [[unroll]] for (uint i = 0; i < IN_FLIGHT; i++) {
            places[i] = at;
            quads[i] = source_quads[min(at.y, height - 1) * (source_stride / 16) + at.x];
            at = advance(at, move, across);
        }
        [[unroll]] for (uint i = 0; i < IN_FLIGHT; i++) {
            if (places[i].y < height)
                count_all_slots(quads[i], places[i].x);
        }
    }
}

// The quads of each row from `first` on.
void count_rest(uint first) {
    uint across = row_quads - first;
    uvec2 move = position(gl_NumWorkGroups.x * LANES, across);
    for (uvec2 at = position(GROUP * LANES + LANE, across); at.y < height;
         at = advance(at, move, across)) {
        uint x = first + at.x;
        uvec4 quad = source_quad(at.y * source_stride + 16 * x);
        uint chosen = chosen_slots(x, at.y);
        if (chosen == ALL_SLOTS) {
            count_all_slots(quad, x);
        } else {
            for (; chosen != 0; chosen &= chosen - 1)
                count_slot(quad, findLSB(chosen), x * SLOTS % CHANNELS);
        }
    }
}

void main() {
    uint cells = (FLOAT ? bins : 256) * CHANNELS;
    uint plain = mask_stride == 0 && source_stride % 16 == 0 ? width * CHANNELS / SLOTS : 0;
    clear_counters(cells);
    if (plain > 0)
        count_plain(plain);
    if (plain < row_quads)
        count_rest(plain);
    barrier();
    for (uint cell = LANE; cell < cells; cell += LANES) {
        uint bin = FLOAT ? cell / CHANNELS : table[cell / CHANNELS];
        uint total = cell_total(cell);
        if (total != 0 && bin < bins)
            atomicAdd(histogram[bin * CHANNELS + cell % CHANNELS], total);
    }
}
