/* From scores to boxes, by comparing every pair. The caller frees each list's boxes. */
#ifndef TESTS_REFERENCE_BOXES_H
#define TESTS_REFERENCE_BOXES_H

#include "reference/hog.h"

/* Best score first; equal scores by level, model, row and column. */
typedef struct ref_boxes {
    vks_box *boxes;
    size_t count;
    size_t rounding_ties; /* Cluster averages that lay half-way between two pixels. */
} ref_boxes;

/* Every window that reaches its model's threshold, unclipped and with no limit on their number. */
ref_boxes ref_hits(const vks_hog_desc *desc, const ref_search *search);

/* Keeps the strongest max_hits, groups them and clips them, as the description says. */
ref_boxes ref_group(const vks_hog_desc *desc, const ref_boxes *hits, vks_size picture);

/* OpenCV's mean-shift grouping, for whole-window hits of one model. */
ref_boxes ref_meanshift(const ref_search *search, const ref_boxes *hits, vks_size window,
                        double threshold, vks_size picture);

void ref_clip(ref_boxes *list, vks_size picture);

/* qsort orders: by level, model, row and column; and by score before that. */
int ref_compare_places(const void *left, const void *right);
int ref_compare_scores(const void *left, const void *right);

#endif
