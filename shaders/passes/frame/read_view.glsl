// read_stored() for an image view, or for one behind a YCbCr sampler.
layout(constant_id = 2) const bool LINEAR_LIGHT = false;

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
    return texelFetch(frame, min(at, textureSize(frame, 0) - 1), 0).rgb;
}
#endif

// Models are trained on encoded bytes. For an sRGB view, this undoes the decoding exactly.
vec3 encode_srgb(vec3 light) {
    return mix(1.055 * pow(light, vec3(1 / 2.4)) - 0.055, 12.92 * light,
               lessThanEqual(light, vec3(0.0031308)));
}

uvec3 read_stored(ivec2 at) {
    vec3 texel = read_texel(at);
    // Written so that a NaN in a float target becomes black.
    texel = mix(vec3(0), min(texel, 1), greaterThan(texel, vec3(0)));
    return uvec3((LINEAR_LIGHT ? encode_srgb(texel) : texel) * 255 + 0.5);
}
