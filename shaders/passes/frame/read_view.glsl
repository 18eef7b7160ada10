// read_upright() for an image view, or for one behind a YCbCr sampler.
layout(constant_id = 2) const bool LINEAR_LIGHT = false;
layout(constant_id = 3) const bool ADJUSTABLE = false;

#ifdef FROM_SAMPLER
layout(binding = 0) uniform sampler2D frame;

// A YCbCr conversion allows no texel fetch, so sample the texel's centre.
vec3 read_texel(ivec2 at) {
    ivec2 size = textureSize(frame, 0);
    return textureLod(frame, (vec2(at) + 0.5) / vec2(size), 0).rgb;
}
#else
layout(binding = 0) uniform texture2D frame;

// The clamp keeps a view that is smaller than the host said from being read outside.
vec3 read_texel(ivec2 at) {
    vec3 texel = texelFetch(frame, min(at, textureSize(frame, 0) - 1), 0).rgb;
    // A device may widen a packed channel roughly, by repeating its bits. Rounding undoes that.
    vec3 steps = vec3(red_blue_steps, green_steps, red_blue_steps);
    return green_steps == 0 ? texel : floor(texel * steps + 0.5) / steps;
}
#endif

// Models are trained on encoded bytes. For an sRGB view, this undoes the decoding exactly.
vec3 encode_srgb(vec3 light) {
    return mix(1.055 * pow(light, vec3(1 / 2.4)) - 0.055, 12.92 * light,
               lessThanEqual(light, vec3(0.0031308)));
}

vec3 decode_srgb(vec3 level) {
    return mix(pow((level + 0.055) / 1.055, vec3(2.4)), level / 12.92,
               lessThanEqual(level, vec3(0.04045)));
}

// Written so that a NaN in a float target becomes black.
vec3 saturate(vec3 texel) {
    return mix(vec3(0), min(texel, 1), greaterThan(texel, vec3(0)));
}

vec3 read_plain(ivec2 at) {
    vec3 texel = saturate(read_texel(stored_position(at)));
    return LINEAR_LIGHT ? encode_srgb(texel) : texel;
}

vec3 read_exposed(ivec2 at) {
    vec3 texel = read_texel(stored_position(at));
    if (!is_linear && exposure == 1)
        return saturate(texel);
    if (!is_linear)
        texel = decode_srgb(texel);
    return encode_srgb(saturate(texel * exposure));
}

// The mean over a pixel's area, or over one texel's if that is larger. This is OpenCV's INTER_AREA
// when reducing, and its INTER_LINEAR when enlarging. Texels become bytes first: one very bright
// one then does not flood the pixel, and a device's rough sRGB decoding does not show.
vec3 read_scaled(vec2 pixel) {
    vec2 size = vec2(region_width, region_height), centre = (pixel + 0.5) * texels_per_pixel;
    float reach = 0.5 * max(texels_per_pixel, 1);
    vec2 low = min(centre - reach, size), high = low + 2 * reach;
    vec3 sum = vec3(0);
    for (float y = floor(low.y); y < high.y; y++) {
        for (float x = floor(low.x); x < high.x; x++) {
            vec2 covered = min(vec2(x, y) + 1, high) - max(vec2(x, y), low);
            vec3 level = read_exposed(ivec2(clamp(vec2(x, y), vec2(0), size - 1)));
            sum += covered.x * covered.y * floor(level * 255 + 0.5);
        }
    }
    return sum / ((high.x - low.x) * (high.y - low.y));
}

uvec3 read_upright(uint x, uint y) {
    if (!ADJUSTABLE)
        return uvec3(read_plain(ivec2(x, y)) * 255 + 0.5);
    if (texels_per_pixel != 1)
        return uvec3(read_scaled(vec2(x, y)) + 0.5);
    // The usual case has the same result with no loop.
    ivec2 at = ivec2(min(uvec2(x, y), uvec2(region_width, region_height) - 1));
    return uvec3(read_exposed(at) * 255 + 0.5);
}
