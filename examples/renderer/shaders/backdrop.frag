#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec2 share;
layout(location = 0) out vec4 colour;

vec3 paint_below(vec3 behind, vec3 paint, float edge, float y) {
    return mix(behind, paint, clamp((y - edge) * scene_unit() + 0.5, 0.0, 1.0));
}

void main() {
    vec2 at = (share - 0.5) * frame.size / scene_unit();
    float far_hills = -0.21 + 0.05 * sin(4.0 * at.x + 1.0) + 0.02 * sin(11.0 * at.x);
    float near_hills = -0.11 + 0.04 * sin(3.0 * at.x - 1.5);
    vec3 light = mix(vec3(0.85, 0.87, 0.85), vec3(0.45, 0.65, 0.9), clamp(-2.0 * at.y, 0.0, 1.0));
    light = paint_below(light, vec3(0.47, 0.6, 0.62), far_hills, at.y);
    light = paint_below(light, vec3(0.42, 0.58, 0.32), near_hills, at.y);
    light = paint_below(light, vec3(0.7, 0.63, 0.48), 0.08 + 0.03 * sin(2.0 * at.x), at.y);
    colour = vec4(light, 1.0);
}
