#include "track/shape.h"

#include "base/error.h"

static double shared_length(double apart, double a, double b) {
    return vks_clamp((a + b) / 2 - fabs(apart), 0, vks_lesser(a, b));
}

double vks_shared_area(vks_shape a, vks_shape b) {
    return shared_length(a.centre.x - b.centre.x, a.size.x, b.size.x) *
           shared_length(a.centre.y - b.centre.y, a.size.y, b.size.y);
}

double vks_shape_overlap(vks_shape a, vks_shape b) {
    const double area = vks_shared_area(a, b);
    return area > 0 ? area / (a.size.x * a.size.y + b.size.x * b.size.y - area) : 0;
}

double vks_shape_nesting(vks_shape a, vks_shape b) {
    const double area = vks_shared_area(a, b);
    return area > 0 ? area / vks_lesser(a.size.x * a.size.y, b.size.x * b.size.y) : 0;
}

static void clip(double centre, double size, int32_t limit, int32_t *start, int32_t *length) {
    *start = (int32_t)vks_clamp(round(centre - size / 2), 0, limit - 1);
    *length = (int32_t)vks_clamp(round(centre + size / 2), *start + 1, limit) - *start;
}

void vks_place_box(vks_shape shape, vks_size frame, vks_box *box) {
    clip(shape.centre.x, shape.size.x, frame.width, &box->x, &box->width);
    clip(shape.centre.y, shape.size.y, frame.height, &box->y, &box->height);
}

vks_status vks_check_boxes(const vks_box *boxes, uint32_t count, vks_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (boxes[i].width < 0 || boxes[i].height < 0)
            return VKS_INVALID(error, "detection %u is %dx%d; a side cannot be negative", i,
                               boxes[i].width, boxes[i].height);
        if (!isfinite(boxes[i].score))
            return VKS_INVALID(error, "detection %u has a score of %g; it must be finite", i,
                               (double)boxes[i].score);
    }
    return VKS_OK;
}
