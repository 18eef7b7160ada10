// The records of vksight/points.h. A list begins with a uvec4: count, found, truncated, 0.
#ifndef COMMON_POINTS_GLSL
#define COMMON_POINTS_GLSL

struct Keypoint {
    vec4 place;    // x, y, size, angle
    uvec4 quality; // The bits of the response, the level, 0, 0
};

#endif
