// Reads the pixels that src/passes/frame/input.h provides, from binding 1. Addresses count whole pixels,
// or bytes if the frame is UNALIGNED. A colour pixel's fourth byte means nothing.

layout(constant_id = 0) const bool BLUE_FIRST = false;
layout(constant_id = 1) const bool UNALIGNED = false;

#ifdef TEXELS
layout(binding = 1) uniform usamplerBuffer frame;

uint read_pixel(uint address) {
    return texelFetch(frame, int(address)).x;
}
#else
layout(std430, binding = 1) readonly buffer Frame { uint frame[]; };

#ifdef GREY
uint read_pixel(uint address) {
    return frame[address >> 2] >> (address & 3) * 8 & 255;
}
#else
// For whole words all this folds to one load. SwiftShader takes minutes to compile it as a branch.
const uint WORD_SHIFT = UNALIGNED ? 2 : 0, STRADDLES = UNALIGNED ? ~0u : 0;

uint read_pixel(uint address) {
    uint shift = (address & 3 & STRADDLES) * 8;
    uint rest = frame[(address + WORD_SHIFT) >> WORD_SHIFT] << (31 - shift) << 1;
    return frame[address >> WORD_SHIFT] >> shift | rest & STRADDLES;
}
#endif
#endif
