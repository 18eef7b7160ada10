/* Matches detections to labels as Pascal VOC does, and measures the result. */
#ifndef CLI_EVAL_TALLY_H
#define CLI_EVAL_TALLY_H

#include "io/labels/labels.h"

#include <vksight/boxes.h>

/* A detection that counts, or an object. */
typedef struct cli_outcome {
    size_t picture;
    vks_rect rect;
    float score; /* An object has that of its detection, or -infinity. */
    bool correct;
    size_t order; /* Settles ties. */
} cli_outcome;

/* Set `least_overlap`, and zero the rest. */
typedef struct cli_tally {
    double least_overlap;
    cli_outcome *detections, *objects;
    size_t detection_count, object_count, picture_count;
} cli_tally;

/* Intersection over union. */
double cli_overlap(vks_rect a, vks_rect b);

/* The share of `inner` that lies inside `outer`. */
double cli_share_inside(vks_rect inner, vks_rect outer);

static inline vks_rect cli_box_rect(const vks_box *box) {
    return (vks_rect){box->x, box->y, box->width, box->height};
}

/* Adds one picture's boxes, which come best first. Only those that reach `threshold` count. */
cli_exit cli_tally_add(cli_tally *tally, const cli_dataset *dataset, size_t picture,
                       const vks_box_list *boxes, float threshold);

/* Puts the best detections and the worst-found objects first. The measures below need that. */
void cli_tally_sort(cli_tally *tally);

/* The area under the precision-recall curve, with each precision raised to the best at any higher
 * recall: VOC's measure since 2010. */
double cli_average_precision(const cli_tally *tally);

/* The geometric mean of the miss rates at 9 rates of false detections for each picture, from 0.01
 * to 1 in equal ratios: the Caltech benchmark's measure. */
double cli_log_average_miss_rate(const cli_tally *tally);

typedef struct cli_operating_point {
    size_t found, wrong, missed;
    double precision, recall, f1; /* With no detections, the precision is 0. */
} cli_operating_point;

/* For the detections that reach `threshold`. */
cli_operating_point cli_operate(const cli_tally *tally, float threshold);

/* The threshold with the best F1, halfway between two scores. The search went down to `floor`. */
float cli_best_threshold(const cli_tally *tally, float floor);

void cli_tally_free(cli_tally *tally);

#endif
