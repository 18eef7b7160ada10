// Reads an image in quads of 16 bytes, and tells which of a quad's SLOTS elements count: those
// inside the row and the mask. The includer first declares a push block with the fields of
// VKS_MASKED_PUSH in src/ops/reduce/masked.h.
#include "common/each.glsl"
#include "common/image.glsl"

layout(constant_id = 0) const bool FLOATS = false;
layout(constant_id = 1) const uint CHANNELS = 1;
layout(constant_id = 2) const bool MASKED = false;

IMAGE_INPUT(source, 0)
IMAGE_INPUT(mask, 1)

const uint SLOTS = FLOATS ? 4 : 16, ALL_SLOTS = FLOATS ? 0xF : 0xFFFF;
// The most pixels that a quad touches.
const uint QUAD_PIXELS = CHANNELS == 3 ? SLOTS / 3 + 1 : SLOTS / CHANNELS;

// The quads of a row that do not reach past its end.
uint whole_quads() {
    return width * CHANNELS / SLOTS;
}

// Four whole quads. With no branch between them, their loads are in flight together.
void load_quads(uvec4 addresses, out uvec4 quads[4]) {
    if (source_stride % 16 == 0) {
        EACH(i, 4) quads[i] = source_quads[addresses[i] / 16];
        return;
    }
    EACH(i, 4) EACH(j, 4) quads[i][j] = source_words[(addresses[i] + 3) / 4 + j];
    if (FLOATS)
        return;
    // One wide multiplication shifts a word both ways.
    EACH(i, 4) {
        uint factor = 1 << (-8 * addresses[i] & 31), carried, unused;
        umulExtended(source_words[addresses[i] / 4], factor, carried, unused);
        EACH(j, 4) {
            uint high, low;
            umulExtended(quads[i][j], factor, high, low);
            quads[i][j] = low + carried;
            carried = high;
        }
    }
}

// A bit for each byte that is not 0.
uint nonzero_bits(uint word) {
    uint tops = (((word & 0x7F7F7F7F) + 0x7F7F7F7F) | word) & 0x80808080;
    return (tops >> 7) * 0x01020408 >> 24;
}

// A bit for each of QUAD_PIXELS pixels of the mask, or more.
uint mask_bits(uint address) {
    uvec4 bytes = uvec4(0);
    if (QUAD_PIXELS == 16) {
        bytes = mask_quad(address);
    } else {
        EACH(i, (QUAD_PIXELS + 3) / 4) {
            uint at = address / 4 + i;
            bytes[i] = join_words(mask_clamped(at), mask_clamped(at + 1), address % 4);
        }
    }
    uint bits = 0;
    EACH(i, (QUAD_PIXELS + 3) / 4) bits |= nonzero_bits(bytes[i]) << 4 * i;
    return bits;
}

// A bit for each slot that the mask lets count.
uint unmasked_slots(uint quad, uint y) {
    if (!MASKED)
        return ALL_SLOTS;
    uint first = quad * SLOTS, pixels = mask_bits(y * mask_stride + first / CHANNELS);
    if (CHANNELS == 1)
        return pixels;
    uint slots = 0;
    EACH(i, QUAD_PIXELS) slots |= (pixels >> i & 1) * ((1 << CHANNELS) - 1) << i * CHANNELS;
    return slots >> first % CHANNELS & ALL_SLOTS;
}

// The same for a quad that may reach past the row's end.
uint chosen_slots(uint quad, uint y) {
    return unmasked_slots(quad, y) & (1 << min(width * CHANNELS - quad * SLOTS, SLOTS)) - 1;
}
