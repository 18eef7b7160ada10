#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
// Figures that pace to and fro. Each instance is one limb: a capsule, drawn on a quad.

const int FIGURES = 3, LIMBS = 16; // Their product is LIMB_INSTANCES in passes.c.
const float HEIGHTS[FIGURES] = {0.54, 0.44, 0.64};
const vec3 SHIRTS[FIGURES] = {{0.4, 0.03, 0.02}, {0.02, 0.1, 0.35}, {0.16, 0.04, 0.2}};
const vec3 TROUSERS = {0.02, 0.025, 0.05}, SKIN = {0.3, 0.14, 0.07}, HAIR = {0.02, 0.012, 0.008};

// In heights of the figure: x forwards, y up from the ground.
struct Limb {
    vec2 from, to;
    float radius;
    vec3 colour;
};

layout(location = 0) flat out vec4 ends;
layout(location = 1) flat out float radius;
layout(location = 2) flat out vec3 paint;

Limb leg(int segment, float side, float phase) {
    float swing = side * sin(phase), lift = max(side * cos(phase), 0.0);
    vec2 hip = vec2(0.04 * side, 0.5);
    vec2 knee = vec2(0.04 * side + 0.045 * swing + 0.015 * lift, 0.28);
    vec2 ankle = vec2(0.04 * side + 0.075 * swing, 0.03 + 0.03 * lift);
    if (segment == 0)
        return Limb(hip, knee, 0.05, TROUSERS);
    if (segment == 1)
        return Limb(knee, ankle, 0.036, TROUSERS);
    return Limb(ankle, ankle + vec2(0.04, -0.005), 0.024, HAIR);
}

Limb arm(int segment, float side, float phase, vec3 shirt) {
    float swing = -side * sin(phase);
    vec2 elbow = vec2(0.125 * side + 0.015 * swing, 0.63);
    if (segment == 0)
        return Limb(elbow, vec2(0.125 * side + 0.04 * swing, 0.48), 0.024, SKIN);
    return Limb(vec2(0.1 * side, 0.78), elbow, 0.032, shirt);
}

Limb pose(int index, float phase, vec3 shirt) {
    if (index < 6)
        return leg(index % 3, index < 3 ? -1.0 : 1.0, phase);
    if (index < 10)
        return arm(index % 2, index < 8 ? -1.0 : 1.0, phase, shirt);
    Limb trunk[] = {{{0.0, 0.8}, {0.0, 0.9}, 0.028, SKIN},
                    {{0.0, 0.58}, {0.0, 0.73}, 0.095, shirt},
                    {{-0.06, 0.52}, {0.06, 0.52}, 0.035, shirt},
                    {{-0.08, 0.785}, {0.08, 0.785}, 0.042, shirt},
                    {{0.0, 0.935}, {0.0, 0.945}, 0.055, HAIR},
                    {{0.008, 0.9}, {0.008, 0.925}, 0.047, SKIN}};
    return trunk[index - 10];
}

void main() {
    int figure = gl_InstanceIndex / LIMBS;
    Limb limb = pose(gl_InstanceIndex % LIMBS, 5.0 * frame.seconds + 2.0 * figure, SHIRTS[figure]);

    float lap = fract(frame.seconds / (6.0 + figure) + 0.37 * figure) * 2.0 - 1.0;
    vec2 place = vec2(0.5 * (figure - 1) + 0.24 * (abs(lap) - 0.5), 0.85 * HEIGHTS[figure] - 0.14);
    vec2 feet = frame.size / 2.0 + place * scene_unit();
    float height = HEIGHTS[figure] * scene_unit();
    vec2 to_pixels = vec2(lap < 0.0 ? -height : height, -height);

    ends = vec4(feet + limb.from * to_pixels, feet + limb.to * to_pixels);
    radius = limb.radius * height;
    paint = limb.colour;
    vec2 low = min(ends.xy, ends.zw) - radius - 1.0, high = max(ends.xy, ends.zw) + radius + 1.0;
    gl_Position = clip_position(mix(low, high, vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1)));
}
