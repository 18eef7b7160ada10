// What Hough's passes share. Each angle has `span` counters, which start at the least distance that
// a pixel of the image can have at that angle.
#include "common/groups.glsl"

layout(push_constant) uniform Push {
    uint hits_size;
    uint angle_count, span, distance_count;
    float rho;
    uint first_angle, end_angle; // Those of this pass.
};

struct Angle {
    float cosine, sine; // Divided by rho.
    float theta;
    int first_distance; // In steps of rho.
};

layout(std430, binding = 0) readonly buffer Angles { Angle angles[]; };

// OpenCV numbers the distances from 0 to distance_count - 1, with the origin in the middle.
int origin_number() {
    return (int(distance_count) - 1) / 2;
}
