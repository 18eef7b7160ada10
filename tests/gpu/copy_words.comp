#version 450
// Copies a word for each workgroup.
layout(local_size_x = 1) in;
layout(std430, binding = 0) readonly buffer Source { uint source[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };

void main() {
    target[gl_WorkGroupID.x] = source[gl_WorkGroupID.x];
}
