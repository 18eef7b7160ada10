/* Matches detections to labels as Pascal VOC does, and measures the result. */
#ifndef VKS_LEARN_TALLY_H
#define VKS_LEARN_TALLY_H

#include "learn/dataset.h"

#include <vksight/boxes.h>

/* A threshold that no useful box of a refined model falls below. */
#define VKS_LOWEST_REFINED_SCORE (-100.0f)

/* A detection that counts, or an object. */
typedef struct vks_tallied {
    size_t picture;
    vks_rect rect;
    float score; /* An object has that of its detection, or -infinity. */
    bool correct;
    size_t order; /* Settles ties. */
} vks_tallied;

typedef struct vks_tally {
    double least_overlap; /* The IoU of a match. The rest begins zeroed. */
    vks_tallied *detections, *objects;
    size_t detection_count, object_count, picture_count;
} vks_tally;

/* Intersection over union. */
double vks_overlap(vks_rect a, vks_rect b);

/* The share of `inner` that lies inside `outer`. */
double vks_share_inside(vks_rect inner, vks_rect outer);

static inline vks_rect vks_box_rect(const vks_box *box) {
    return (vks_rect){box->x, box->y, box->width, box->height};
}

/* Adds one picture's boxes, which come best first. Only those that reach `threshold` count. */
vks_status vks_tally_add(vks_tally *tally, const vks_dataset *dataset, size_t picture,
                         const vks_box_list *boxes, float threshold, vks_error *error);

/* Puts the best detections first. The measures below need that. */
void vks_tally_sort(vks_tally *tally);

/* Puts the worst-found objects first. */
void vks_tally_sort_objects(vks_tally *tally);

/* The area under the precision-recall curve, with each precision raised to the best at any higher
 * recall: VOC's measure since 2010. */
double vks_average_precision(const vks_tally *tally);

/* The geometric mean of the miss rates at 9 rates of false detections for each picture, from 0.01
 * to 1 in equal ratios: the Caltech benchmark's measure. */
double vks_log_average_miss_rate(const vks_tally *tally);

typedef struct vks_operating_point {
    size_t found, wrong, missed;
    double precision, recall, f1; /* With no detections, the precision is 0. */
} vks_operating_point;

/* For the detections that reach `threshold`. */
vks_operating_point vks_operate(const vks_tally *tally, float threshold);

/* True if the mistakes outnumber the objects found by two to one. */
static inline bool vks_is_poor(vks_operating_point point) {
    return point.f1 < 0.5;
}

/* The threshold with the best F1, halfway between two scores. The search went down to `floor`. */
float vks_best_threshold(const vks_tally *tally, float floor);

void vks_tally_free(vks_tally *tally);

#endif
