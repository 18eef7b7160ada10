/* What the host hands to shaders/ops/lines/. */
#ifndef VKS_LINES_INTERFACE_H
#define VKS_LINES_INTERFACE_H

#include <stdint.h>

/* mark.comp and list.comp */
typedef struct vks_points_push {
    uint32_t width, row_marks, mark_count, group_count;
    uint32_t turns; /* A workgroup takes 128 marks in each. */
    uint32_t source_stride, last_source_word, capacity;
} vks_points_push;

typedef struct vks_points_constants {
    uint32_t floats; /* For mark.comp. */
    uint32_t packed; /* For list.comp. */
} vks_points_constants;

typedef struct vks_hough_angle {
    float cosine, sine; /* Divided by rho. */
    float theta;
    int32_t first_distance; /* In steps of rho. */
} vks_hough_angle;

/* vote.comp, peaks.comp and rank.comp */
typedef struct vks_hough_push {
    uint32_t hits_size; /* The words of the list of hits. */
    uint32_t angle_count;
    uint32_t span; /* Counters for each angle. */
    uint32_t distance_count;
    float rho;
    uint32_t first_angle, end_angle; /* Those of one pass of peaks.comp. */
    uint32_t first_group;
} vks_hough_push;

typedef struct vks_hough_constants {
    uint32_t local_size_x, segment; /* Only vote.comp has these. */
} vks_hough_constants;

#endif
