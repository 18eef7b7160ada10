// As frame_constants in passes.h.
layout(push_constant) uniform Frame {
    vec2 size;
    float seconds;
} frame;

// The scene's unit of length in pixels. It shrinks in a narrow window, so that everything fits.
float scene_unit() {
    return min(frame.size.y, frame.size.x / 1.6);
}

vec4 clip_position(vec2 pixel) {
    return vec4(pixel / frame.size * 2.0 - 1.0, 0.0, 1.0);
}
