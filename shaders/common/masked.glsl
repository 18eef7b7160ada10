// Reads an image in quads of 16 bytes, and tells which of a quad's SLOTS elements count: those
// inside the row and the mask. The includer defines FLOAT, and PUSH for its own push constants.
#include "common/image.glsl"

IMAGE_INPUT(source, 0)
IMAGE_INPUT(mask, 1)

layout(push_constant) uniform Push {
    uint width, height, channels, source_stride, mask_stride, row_quads;
    PUSH
};

const uint SLOTS = FLOAT ? 4 : 16, ALL_SLOTS = FLOAT ? 0xF : 0xFFFF;

// A bit for each byte that is not 0.
uint nonzero_bits(uint word) {
    uint tops = (((word & 0x7F7F7F7F) + 0x7F7F7F7F) | word) & 0x80808080;
    return (tops >> 7) * 0x01020408 >> 24;
}

// A bit for each slot that counts.
uint chosen_slots(uint quad, uint y) {
    uint first = quad * SLOTS;
    uint inside = (1 << min(width * channels - first, SLOTS)) - 1;
    if (mask_stride == 0)
        return inside;
    uint x = channels == 1 ? first : first / channels, address = y * mask_stride + x;
    uvec4 bytes = FLOAT ? uvec4(mask_word(address), 0, 0, 0) : mask_quad(address);
    uint pixels = nonzero_bits(bytes.x) | nonzero_bits(bytes.y) << 4 | nonzero_bits(bytes.z) << 8 |
                  nonzero_bits(bytes.w) << 12;
    if (channels == 1)
        return inside & pixels;
    uint elements = 0;
    for (uint at = 0; at < SLOTS + 2; at += channels, pixels >>= 1)
        elements |= (pixels & 1) * ((1 << channels) - 1) << at;
    return inside & elements >> (first - x * channels);
}
