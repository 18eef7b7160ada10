#version 450

layout(location = 0) flat in vec4 ends;
layout(location = 1) flat in float radius;
layout(location = 2) flat in vec3 paint;
layout(location = 0) out vec4 colour;

void main() {
    vec2 axis = ends.zw - ends.xy, offset = gl_FragCoord.xy - ends.xy;
    float along = clamp(dot(offset, axis) / dot(axis, axis), 0.0, 1.0);
    colour = vec4(paint, clamp(radius + 0.5 - length(offset - along * axis), 0.0, 1.0));
}
