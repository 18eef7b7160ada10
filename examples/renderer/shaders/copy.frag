#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(binding = 0) uniform sampler2D scene;
layout(location = 0) in vec2 share;
layout(location = 0) out vec4 colour;

void main() {
    vec2 at = clamp(share * frame.size, vec2(0.5), frame.size - 0.5);
    colour = textureLod(scene, at / vec2(textureSize(scene, 0)), 0.0);
}
