/* Boxes as a centre and a size in real numbers, which is how both trackers hold them. */
#ifndef VKS_TRACK_SHAPE_H
#define VKS_TRACK_SHAPE_H

#include <math.h>
#include <vksight/boxes.h>

typedef struct vks_vector {
    double x, y;
} vks_vector;

typedef struct vks_shape {
    vks_vector centre, size;
} vks_shape;

/* Unlike fmin and fmax, these compile to one instruction. No argument may be a NaN. */
static inline double vks_lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double vks_greater(double a, double b) {
    return a > b ? a : b;
}

static inline double vks_clamp(double value, double least, double most) {
    return vks_lesser(vks_greater(value, least), most);
}

static inline double vks_distance(vks_vector a, vks_vector b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static inline vks_shape vks_shape_of(const vks_box *box) {
    return (vks_shape){{box->x + box->width / 2.0, box->y + box->height / 2.0},
                       {box->width, box->height}};
}

static inline bool vks_is_inside(vks_vector point, vks_size frame) {
    return point.x >= 0 && point.x <= frame.width && point.y >= 0 && point.y <= frame.height;
}

double vks_shared_area(vks_shape a, vks_shape b);

/* Intersection over union. */
double vks_shape_overlap(vks_shape a, vks_shape b);

/* The share of the smaller that lies inside the other. */
double vks_shape_nesting(vks_shape a, vks_shape b);

/* Sets the box's place and size: rounded, and clipped to at least one pixel of the frame. */
void vks_place_box(vks_shape shape, vks_size frame, vks_box *box);

/* Refuses a negative side, and a score that is not finite. */
vks_status vks_check_boxes(const vks_box *boxes, uint32_t count, vks_error *error);

#endif
