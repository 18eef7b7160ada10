// The layout of a detector's output buffer, as in boxes.h. Declare it with
//     layout(std430, binding = 0) readonly buffer Boxes { vks_box_list list; vks_box boxes[]; };
#ifndef VKSIGHT_BOXES_GLSL
#define VKSIGHT_BOXES_GLSL

struct vks_box {
    int x, y, width, height;
    float score;
    uint model, level, members;
};

struct vks_box_list {
    uint vertex_count, count, first_vertex, first_instance;
    uint hit_count, truncated;
    uint reserved[2];
};

#endif
