#version 450
// As docs/flow.md has it, for a target of 64 x 32.
layout(location = 0) in vec4 vertex;

void main() {
    gl_Position = vec4(vertex.xy / vec2(64, 32) * 2 - 1, 0, 1);
}
