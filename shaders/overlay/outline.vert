#version 450
// A strip of ten vertices, outer and inner in turn, along the inside of a box's edge. The box is a
// track in the push block, or FROM_LIST each instance is a vks_box.

layout(push_constant) uniform vks_overlay_push {
    vec4 fixed_colour, bounds;
    vec2 scale, area_size;
    float line_width;
    uint id;
    float track[4], thresholds[8];
};

#ifdef FROM_LIST
layout(location = 0) in ivec4 rect;
layout(location = 1) in float score;
layout(location = 2) in uint model;
#endif
layout(location = 0) flat out vec4 paint;

// Steps of the golden ratio keep the hues of near numbers far apart.
vec4 hue(uint number) {
    float turn = fract(float(number % 1024) * 0.618034 + 5.0 / 6);
    return vec4(clamp(abs(fract(turn + vec3(0, 2, 1) / 3) * 6 - 3) - 1, 0, 1), 1);
}

void main() {
#ifdef FROM_LIST
    vec4 box = score >= thresholds[model % 8] ? vec4(rect) : vec4(0);
    uint number = model;
#else
    vec4 box = vec4(track[0], track[1], track[2], track[3]);
    uint number = id;
#endif
    vec4 edges = bounds.xyxy + vec4(box.xy, box.xy + box.zw) * scale.xyxy;
    edges = floor(clamp(edges, bounds.xyxy, bounds.zwzw) + 0.5);
    vec2 inset = min(vec2(line_width), 0.5 * (edges.zw - edges.xy)) * float(gl_VertexIndex % 2);
    int turn = gl_VertexIndex / 2 % 4;
    vec2 pixel = mix(edges.xy + inset, edges.zw - inset, bvec2(turn == 1 || turn == 2, turn >= 2));
    gl_Position = vec4(pixel / area_size * 2 - 1, 0, 1);
    paint = fixed_colour == vec4(0) ? hue(number) : fixed_colour;
}
