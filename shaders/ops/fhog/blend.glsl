// One pixel of dlib's bilinear resize, bit for bit: each operation is rounded on its own.
#include "ops/fhog/source.glsl"

layout(std430, binding = 2) writeonly buffer Pyramid { uint pyramid[]; };

layout(push_constant) uniform vks_fhog_resize_push {
    uint groups, tiles_across;
    uint levels, depth, column_spans, row_spans;
    uint source_ring, source_size, pyramid_size, last_quad;
};

struct vks_fhog_tap {
    uint first, second;
    float weight, extra;
};

vks_fhog_tap load_tap(uint at) {
    uvec4 quad = TABLE(at);
    return vks_fhog_tap(quad.x, quad.y, uintBitsToFloat(quad.z), uintBitsToFloat(quad.w));
}

struct vks_fhog_resize {
    uint column_taps, row_taps, width, height;
};

// Each level of a chain has this record, and then its ring.
vks_fhog_resize load_resize(uint at) {
    uvec4 quad = TABLE(at);
    return vks_fhog_resize(FIELDS(quad));
}

struct vks_fhog_span {
    uint begin, own, end, unused;
};

vks_fhog_span load_span(uint at) {
    uvec4 quad = TABLE(at);
    return vks_fhog_span(FIELDS(quad));
}

vec3 channels(uint pixel) {
    precise vec3 values = biased_channels(pixel) - BYTE_BIAS;
    return values;
}

// dlib blends the last few columns in double precision. Here they are blended by the same steps
// for grey, and for colour get a nudge that keeps an even area even.
uint blend(uvec4 corners, vks_fhog_tap column, vks_fhog_tap row) {
    vec3 a = channels(corners.x), b = channels(corners.y);
    vec3 c = channels(corners.z), d = channels(corners.w);
    precise float right = column.weight, left = 1 - right, below = row.weight, above = row.extra;
    precise vec3 sum = above * left * a + above * right * b + below * left * c + below * right * d;
    if (ONE_CHANNEL) {
        precise float top = left * a.x + right * b.x, bottom = left * c.x + right * d.x;
        precise float in_tail = top + below * (bottom - top);
        return column.extra != 0 ? uint(in_tail) : (uint(2 * sum.x) + 1) / 2;
    }
    precise vec3 nudged = sum + column.extra;
    uvec3 bytes = uvec3(ivec3(nudged));
    return bytes.x | bytes.y << 8 | bytes.z << 16;
}
