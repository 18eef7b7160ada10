/* What the host hands to shaders/ops/fhog/.
 *
 * A model's table is one array of quads, which are four words each. Records fill whole quads, and
 * point to each other by the number of a quad. In each push block, `groups` is the workgroups that
 * have work, and NAME_size is what each item of the batch has of that memory. `last_quad` is the
 * last four pixels of the source, for the kernels that read texels. */
#ifndef VKS_FHOG_INTERFACE_H
#define VKS_FHOG_INTERFACE_H

#include <stdint.h>

#define VKS_FHOG_CELL_QUADS 5  /* The 18 bins of a cell. */
#define VKS_FHOG_TAPS 10       /* The weights along each side of a term. */
#define VKS_FHOG_MOST_DEPTH 8  /* The levels that one pass can resize. */
#define VKS_FHOG_MOST_BANKED 8 /* The filters that one workgroup can score. */

/* A directory has one of these for each workgroup. */
typedef struct vks_fhog_entry {
    uint32_t record;
    uint32_t across, down; /* Its place among the workgroups of that record. */
    uint32_t unused;
} vks_fhog_entry;

/* Rows of pixels or cells. Row y starts at first + (y & mask) * stride. */
typedef struct vks_fhog_ring {
    uint32_t first, stride, mask, unused;
} vks_fhog_ring;

/* The two columns or rows of the level before, from which one of this level is blended. */
typedef struct vks_fhog_tap {
    uint32_t first, second;
    float weight; /* Of the second. */
    /* A row has the weight of the first, which is rounded on its own. A column has 0, or among the
     * last few, which dlib blends in another way, a nudge. */
    float extra;
} vks_fhog_tap;

/* A level that a pass resizes. Its ring follows. */
typedef struct vks_fhog_resize {
    uint32_t column_taps, row_taps, width, height;
} vks_fhog_resize;

/* A tile on one level, along one axis. It computes from `begin`, and stores from `own`. */
typedef struct vks_fhog_span {
    uint32_t begin, own, end, unused;
} vks_fhog_span;

typedef struct vks_fhog_resize_push {
    uint32_t groups, tiles_across;
    uint32_t levels, depth;
    uint32_t column_spans, row_spans; /* By tile, and then by level. */
    uint32_t source_ring, source_size, pyramid_size, last_quad;
} vks_fhog_resize_push;

typedef struct vks_fhog_resize_constants {
    uint32_t blue_first, unaligned, one_channel, next_column;
    uint32_t local_size_x, tile_columns, tile_rows, rows_at_once;
} vks_fhog_resize_constants;

/* The rows of a level's cells that a round computes. The rings of its pixels and cells follow. */
typedef struct vks_fhog_cells {
    uint32_t last_x, last_y; /* The last pixels that vote. */
    uint32_t columns, first_row, end_row;
    uint32_t strip_rows; /* For each workgroup. */
    uint32_t unused_0, unused_1;
} vks_fhog_cells;

typedef struct vks_fhog_cells_push {
    uint32_t groups, directory, source_size, cells_size, last_quad;
} vks_fhog_cells_push;

typedef struct vks_fhog_cells_constants {
    uint32_t blue_first, unaligned, one_channel, next_column;
    uint32_t local_size_x, cell, at_once;
} vks_fhog_cells_constants;

/* The rows of a level's windows that a round searches. The ring of its cells follows. */
typedef struct vks_fhog_band {
    uint32_t features, width, height; /* Its first plane's place and size, in vec4. */
    uint32_t first_id;
    uint32_t columns, rows; /* Of windows. */
    uint32_t id_step;       /* From one filter to the next. */
    uint32_t first_row;
    uint32_t cell_columns, cell_rows; /* Those that have been computed by now. */
    uint32_t unused_0, unused_1;
} vks_fhog_band;

typedef struct vks_fhog_normalise_push {
    uint32_t groups, directory, cells_size, features_size;
    int32_t zeros_left, zeros_above;
} vks_fhog_normalise_push;

typedef struct vks_fhog_normalise_constants {
    uint32_t local_size_x, tile_rows;
} vks_fhog_normalise_constants;

/* Filters that are scored together. Two quads with their biases follow. Each term is a column of
 * weights and then a row of them, and the terms are in the order of the steps. */
typedef struct vks_fhog_bank {
    uint32_t steps, step_count, terms, term_count;
    uint32_t first_filter, filter_count;
    uint32_t unused_0, unused_1;
} vks_fhog_bank;

typedef struct vks_fhog_step {
    uint32_t plane;
    uint32_t across, down; /* The block's place in the filter: in cells, and in fours of cells. */
    uint32_t term_counts;  /* Four bits for each filter of the bank. */
} vks_fhog_step;

/* Each entry of the directory stands for a workgroup for each bank. */
typedef struct vks_fhog_scores_push {
    uint32_t groups, directory, features_size, hits_size;
    uint32_t banks, bank_count, model;
} vks_fhog_scores_push;

typedef struct vks_fhog_scores_constants {
    uint32_t local_size_x, filters, run, prefetch, width;
} vks_fhog_scores_constants;

#endif
