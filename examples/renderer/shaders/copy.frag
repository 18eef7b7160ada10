#version 450

layout(binding = 0) uniform sampler2D scene;
layout(location = 0) out vec4 colour;

void main() {
    colour = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
}
