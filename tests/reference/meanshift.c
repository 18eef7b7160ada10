#include "reference/boxes.h"

#include "support/check.h"

#include <stdlib.h>

enum { AXES = 3, MAX_STEPS = 100 };

/* A centre and the logarithm of a scale, with the kernel's width there. */
typedef struct point {
    double at[AXES], bandwidth[AXES];
    double mass;
} point;

static point make_point(double x, double y, double z, double mass) {
    return (point){{x, y, z}, {8 * exp(z), 16 * exp(z), log(1.3)}, mass};
}

/* Squared, in the bandwidths of `to`. */
static double distance(const point *from, const point *to) {
    double sum = 0;
    for (int axis = 0; axis < AXES; axis++) {
        const double gap = (from->at[axis] - to->at[axis]) / to->bandwidth[axis];
        sum += gap * gap;
    }
    return sum;
}

static double pull(const point *hit, const point *place) {
    return hit->mass * exp(-distance(place, hit) / 2) /
           sqrt(hit->bandwidth[0] + hit->bandwidth[1] + hit->bandwidth[2]);
}

static point step(const point *hits, size_t count, const point *place) {
    double sum[AXES] = {0}, total[AXES] = {0};
    for (size_t i = 0; i < count; i++) {
        const double weight = pull(&hits[i], place);
        for (int axis = 0; axis < AXES; axis++) {
            sum[axis] += weight * hits[i].at[axis] / hits[i].bandwidth[axis];
            total[axis] += weight / hits[i].bandwidth[axis];
        }
    }
    return make_point(sum[0] / total[0], sum[1] / total[1], sum[2] / total[2], 0);
}

static point climb(const point *hits, size_t count, const point *start) {
    point place = step(hits, count, start);
    for (int i = 0; i < MAX_STEPS; i++) {
        const point before = place;
        place = step(hits, count, &before);
        if (distance(&place, &before) <= 1e-5)
            break;
    }
    for (size_t i = 0; i < count; i++)
        place.mass += pull(&hits[i], &place);
    return place;
}

/* In OpenCV's order, on which the modes depend. */
static point *make_points(const ref_search *search, const ref_boxes *hits) {
    vks_box *boxes = duplicate(hits->boxes, hits->count * sizeof *boxes);
    qsort(boxes, hits->count, sizeof *boxes, ref_compare_places);
    point *points = allocate(hits->count, sizeof *points);
    for (size_t i = 0; i < hits->count; i++)
        points[i] = make_point(ref_round(boxes[i].x + boxes[i].width / 2.0),
                               ref_round(boxes[i].y + boxes[i].height / 2.0),
                               log(search->grids[boxes[i].level].scale), boxes[i].score);
    free(boxes);
    return points;
}

static vks_box mode_box(const point *mode, vks_size window) {
    const int32_t width = (int32_t)(window.width * exp(mode->at[2]));
    const int32_t height = (int32_t)(window.height * exp(mode->at[2]));
    return (vks_box){.x = (int32_t)(mode->at[0] - floor(width / 2.0)),
                     .y = (int32_t)(mode->at[1] - floor(height / 2.0)),
                     .width = width,
                     .height = height,
                     .score = (float)mode->mass};
}

ref_boxes ref_meanshift(const ref_search *search, const ref_boxes *hits, vks_size window,
                        double threshold, vks_size picture) {
    point *points = make_points(search, hits), *modes = allocate(hits->count, sizeof *modes);
    ref_boxes list = {.boxes = allocate(hits->count, sizeof(vks_box))};
    size_t mode_count = 0;
    for (size_t i = 0; i < hits->count; i++) {
        const point end = climb(points, hits->count, &points[i]);
        bool known = false;
        for (size_t j = 0; j < mode_count && !known; j++)
            known = distance(&end, &modes[j]) < 1;
        if (known)
            continue;
        modes[mode_count++] = end;
        if (end.mass > threshold)
            list.boxes[list.count++] = mode_box(&end, window);
    }
    qsort(list.boxes, list.count, sizeof(vks_box), ref_compare_scores);
    ref_clip(&list, picture);
    free(modes);
    free(points);
    return list;
}
