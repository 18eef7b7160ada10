/* What the host hands to shaders/passes/boxes/. In each push block, `hits_size` is the words of the
 * hit list for each item of the batch, and `capacity` the most hits that are kept. */
#ifndef VKS_BOXES_INTERFACE_H
#define VKS_BOXES_INTERFACE_H

#include <vksight/base.h>

#define VKS_MAX_THRESHOLDS 8

/* The per-frame values. */
typedef struct vks_hit_values {
    float thresholds[VKS_MAX_THRESHOLDS];
} vks_hit_values;

/* Turns the ids of a grid of windows into boxes. The table is all the grids, by first_id, and then
 * the spans that they point to. */
typedef struct vks_box_grid {
    uint32_t first_id, columns;
    uint32_t across,
        down; /* Word offsets of each column's x and width, and each row's y and height. */
    uint32_t model, level, filter_index, unused;
} vks_box_grid;

/* Only shaders write these two. The host needs their sizes. */
typedef struct vks_box_candidate {
    vks_rect rect;
    float score;
    uint32_t model_and_level, members, dropped;
} vks_box_candidate;

typedef struct vks_box_cluster {
    int32_t sums[4];
    uint32_t members, parent;
} vks_box_cluster;

typedef struct vks_boxes_begin_push {
    uint32_t hits_size;
} vks_boxes_begin_push;

typedef struct vks_boxes_select_push {
    uint32_t hits_size, capacity;
} vks_boxes_select_push;

typedef struct vks_boxes_select_constants {
    uint32_t local_size_x;
} vks_boxes_select_constants;

typedef struct vks_boxes_sort_push {
    uint32_t hits_size;
} vks_boxes_sort_push;

typedef struct vks_boxes_sort_constants {
    uint32_t chunk;
} vks_boxes_sort_constants;

typedef struct vks_boxes_rank_push {
    uint32_t hits_size, capacity, grid_count;
} vks_boxes_rank_push;

typedef struct vks_boxes_rank_constants {
    uint32_t chunk, start_clusters;
} vks_boxes_rank_constants;

/* screen.comp and suppress.comp */
typedef struct vks_boxes_slab_push {
    uint32_t hits_size, capacity, slab_start, slab_end, first_group;
    float overlap_limit;
    /* dlib's rule for each model, in units of 2^-31, and just above its limits. 0: not that rule.
     */
    uint32_t hull_limits[VKS_MAX_THRESHOLDS], cover_limits[VKS_MAX_THRESHOLDS];
} vks_boxes_slab_push;

typedef struct vks_boxes_slab_constants {
    uint32_t dlib_rules;
} vks_boxes_slab_constants;

/* In the passes over all pairs, a workgroup compares its boxes with `span` others. */
typedef struct vks_boxes_nest_push {
    uint32_t hits_size, capacity, span, first_group, refined_models, dlib_models;
} vks_boxes_nest_push;

typedef struct vks_boxes_link_push {
    uint32_t hits_size, capacity, span, first_group;
} vks_boxes_link_push;

typedef struct vks_boxes_sum_push {
    uint32_t hits_size, capacity;
} vks_boxes_sum_push;

typedef struct vks_boxes_average_push {
    uint32_t hits_size, capacity, span, first_group, group_threshold;
} vks_boxes_average_push;

typedef struct vks_boxes_emit_push {
    uint32_t hits_size, capacity, vertex_count, clip;
    int32_t left, top, width, height; /* The area of the frame that was searched. */
    uint32_t upsamplings;             /* Four bits for each model. */
} vks_boxes_emit_push;

typedef struct vks_boxes_finish_push {
    uint32_t hits_size, capacity, vertex_count, clip; /* To upsamplings, as for emit.comp. */
    int32_t left, top, width, height;
    uint32_t upsamplings, grid_count;
    uint32_t group_threshold;
    uint32_t nesting_models, refined_models; /* A bit for each. The first drop nested boxes. */
    float overlap_limit;                     /* From here on, as in vks_boxes_slab_push. */
    uint32_t hull_limits[VKS_MAX_THRESHOLDS], cover_limits[VKS_MAX_THRESHOLDS];
} vks_boxes_finish_push;

typedef struct vks_boxes_finish_constants {
    uint32_t local_size_x, held, dlib_rules;
} vks_boxes_finish_constants;

#endif
