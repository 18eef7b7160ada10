// The result for some pixels of an image, as a uvec4:
//   sums       the sum's low word, its high word, the count; for floats, the sum's bits in x
//   extremes   the least key, its pixel's index, the greatest key inverted, its pixel's index
// The includer defines FLOATS.
#include "common/each.glsl"
#include "common/float_keys.glsl"
#include "common/groups.glsl"

layout(local_size_x = 128) in;
layout(constant_id = 3) const bool EXTREMES = false;

const uint NONE = ~0u;

uvec4 nothing() {
    return uvec4(EXTREMES ? NONE : 0);
}

uint add_floats(uint a, uint b) {
    return floatBitsToUint(uintBitsToFloat(a) + uintBitsToFloat(b));
}

uvec2 lesser(uvec2 a, uvec2 b) {
    return b.x < a.x || (b.x == a.x && b.y < a.y) ? b : a;
}

uvec4 merge(uvec4 a, uvec4 b) {
    if (EXTREMES)
        return uvec4(lesser(a.xy, b.xy), lesser(a.zw, b.zw));
    if (FLOATS)
        return uvec4(add_floats(a.x, b.x), 0, a.z + b.z, 0);
    uint carry, low = uaddCarry(a.x, b.x, carry);
    return uvec4(low, a.y + b.y + carry, a.z + b.z, 0);
}
