#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// Adds a share of the image to the histogram. Bytes are counted by value, and sorted into bins
// once for each workgroup.

layout(push_constant) uniform vks_histogram_push {
    uint width, height, source_stride, mask_stride, row_quads;
    uint bins, low_key, span;
    float low, per_range;
};

#include "common/float_keys.glsl"
#include "common/masked.glsl"

// If there is room, the last row of counters takes what does not count, which is faster than a
// branch or than adding 0, and the table of floats has a copy here.
layout(constant_id = 6) const bool ROOMY = false;

#define OTHER_WORDS (FLOATS && ROOMY ? ROWS : 0)
#include "ops/histogram/counters.glsl"

// For bytes, each value's bin, or `bins` for none. For floats, the keys before the start of each
// bin, and before the range's end.
layout(std430, binding = 2) readonly buffer Table { uint table[]; };
layout(std430, binding = 3) buffer Histogram { uint histogram[]; };

void count_if(bool counts, uint value, uint column) {
    if (ROOMY)
        count(counts ? value : ROWS - 1, column);
    else if (counts)
        count(value, column);
}

// Floats only find the nearest edge. The table says exactly on which side of it the value lies.
void count_float(uint bits, bool chosen, uint column) {
    float share = clamp((uintBitsToFloat(bits) - low) * per_range, 0, 1);
    uint edge = min(uint(share * float(bins) + 0.5), bins), key = float_key(bits) - low_key;
    uint start = ROOMY ? counters[ROWS * PITCH + edge] : table[edge];
    count_if(chosen && key < span, key < start ? edge - 1 : edge, column);
}

// A `whole` quad with no mask needs no `chosen`.
void count_quad(uvec4 quad, uint x, const bool whole, uint chosen) {
    // Neighbouring lanes are at different channels if there are 3. Otherwise they turn their words.
    uint turn = FLOATS || CHANNELS == 3 ? 0 : LANE % CHANNELS, columns[CHANNELS];
    EACH(i, CHANNELS) columns[i] = own_column((x * SLOTS + turn + i) % CHANNELS);
    EACH(slot, SLOTS) {
        uint word = quad[FLOATS ? slot % 4 : slot / 4], column = columns[slot % CHANNELS];
        uint turned_slot = slot / 4 * 4 + (slot + turn) % 4;
        bool counts = (whole && !MASKED) || (chosen >> turned_slot & 1) != 0;
        if (FLOATS)
            count_float(word, counts, column);
        else
            count_if(counts, byte_of(join_words(word, word, turn), slot % 4), column);
    }
}

// The lanes of the whole pass take the quads of an area of the image, `across` wide, in turn.
uvec2 position(uint index, uint across) {
    return uvec2(index % across, index / across);
}

uvec2 advance(uvec2 at, uvec2 move, uint across) {
    at += move;
    return at.x < across ? at : uvec2(at.x - across, at.y + 1);
}

void count_whole_quads() {
    uint across = whole_quads();
    uvec2 at = position(GROUP * LANES + LANE, across);
    uvec2 move = position(gl_NumWorkGroups.x * LANES, across);
    while (at.y < height) {
        uvec4 xs, ys, quads[4], chosen;
        EACH(i, 4) {
            xs[i] = at.x, ys[i] = at.y;
            at = advance(at, move, across);
        }
        uvec4 rows = min(ys, height - 1);
        load_quads(rows * source_stride + 16 * xs, quads);
        EACH(i, 4) chosen[i] = unmasked_slots(xs[i], rows[i]);
        EACH(i, 4) {
            if (ys[i] < height)
                count_quad(quads[i], xs[i], true, chosen[i]);
        }
    }
}

void count_row_ends() {
    uint x = whole_quads();
    for (uint y = GROUP + LANE * gl_NumWorkGroups.x; y < height; y += gl_NumWorkGroups.x * LANES)
        count_quad(source_quad(y * source_stride + 16 * x), x, false, chosen_slots(x, y));
}

void main() {
    uint values = FLOATS ? bins : 256;
    for (uint edge = LANE; FLOATS && ROOMY && edge <= bins; edge += LANES)
        counters[ROWS * PITCH + edge] = table[edge];
    clear_counters(values);
    if (whole_quads() > 0)
        count_whole_quads();
    if (whole_quads() < row_quads)
        count_row_ends();
    barrier();
    for (uint cell = LANE; cell < values * CHANNELS; cell += LANES) {
        uint value = cell / CHANNELS, channel = cell % CHANNELS;
        uint bin = FLOATS ? value : table[value];
        uint total = total_of(value, channel);
        if (total != 0 && bin < bins)
            atomicAdd(histogram[bin * CHANNELS + channel], total);
    }
}
