// What Hough's passes share. Each angle has `span` counters, which start at the least distance that
// a pixel of the image can have at that angle.
#include "common/groups.glsl"

layout(push_constant) uniform vks_hough_push {
    uint hits_size;
    uint angle_count, span, distance_count;
    float rho;
    uint first_angle, end_angle, first_group;
};

struct vks_hough_angle {
    float cosine, sine, theta;
    int first_distance;
};

layout(std430, binding = 0) readonly buffer Angles { vks_hough_angle angles[]; };

// OpenCV numbers the distances from 0 to distance_count - 1, with the origin in the middle.
int origin_number() {
    return (int(distance_count) - 1) / 2;
}
