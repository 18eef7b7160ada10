/* What the host hands to shaders/ops/hog/. docs/internals.md defines band, strip, run and slice.
 *
 * The tables are one array of words: gamma for each byte, then taps, weights, records and
 * directories. Each push block begins with the same three fields:
 *
 *   groups       the workgroups that have work
 *   directory    the word of the tables at which their vks_hog_entry records start
 *   work_size    the working memory of each item of the batch, in vec4; work_words is in words */
#ifndef VKS_HOG_INTERFACE_H
#define VKS_HOG_INTERFACE_H

#include <stdint.h>

/* Tells a workgroup what to work on. */
typedef struct vks_hog_entry {
    uint32_t record; /* The word at which a vks_hog_band or a vks_hog_windows starts. */
    uint32_t group;  /* Its number among the workgroups of that record. */
} vks_hog_entry;

/* The record of the passes that compute features. */
typedef struct vks_hog_band {
    uint32_t column_taps, row_taps; /* Words of the tables. */
    uint32_t columns, rows;         /* Of blocks. */
    uint32_t features;              /* Its place in the working memory, in vec4. */
    uint32_t gradients;             /* The same in words, for the general pipeline. */
    uint32_t strip_rows;            /* For the fused kernels. */
} vks_hog_band;

/* The record of the passes that read features: one model's windows in a band. */
typedef struct vks_hog_windows {
    uint32_t features, band_columns, band_rows;
    uint32_t columns, rows;       /* Of windows. */
    uint32_t first_id, id_stride; /* The second is from one row to the next. */
} vks_hog_windows;

#define VKS_HOG_CELL_REACH 12 /* The pixels of a block's side that count for one of its cells. */

/* blocks.comp and blocks_cpu.comp */
typedef struct vks_hog_blocks_push {
    uint32_t groups, directory, work_size;
    uint32_t frame_size, row_stride, next_row; /* As in vks_pixel_source. */
    float l2hys_threshold;
    /* Gaussian times tent, the same along both axes: of pixels 0 to 11 for a block's first cell,
     * and of pixels 4 to 15 for its second. The others weigh nothing. */
    float first_cell[VKS_HOG_CELL_REACH], second_cell[VKS_HOG_CELL_REACH];
    uint32_t coarse_size; /* As in vks_schedule. */
} vks_hog_blocks_push;

typedef struct vks_hog_blocks_constants {
    uint32_t blue_first, unaligned, next_column; /* As in vks_pixel_source. */
    uint32_t local_size_x;
    uint32_t bins, signed_gradients, red_ties_reached, lean;
} vks_hog_blocks_constants;

typedef struct vks_hog_gradients_push {
    uint32_t groups, directory, work_words;
    uint32_t frame_size, row_stride, next_row; /* As in vks_pixel_source. */
    uint32_t block_width, block_height, stride_x, stride_y;
    uint32_t bins, signed_gradients;
} vks_hog_gradients_push;

typedef struct vks_hog_gradients_constants {
    uint32_t blue_first, unaligned, next_column; /* As in vks_pixel_source. */
} vks_hog_gradients_constants;

typedef struct vks_hog_cells_push {
    uint32_t groups, directory, work_words;
    uint32_t block_width, block_height, stride_x, stride_y;
    uint32_t cell_width, cell_height, bins;
    /* Words of the tables. Each cell has weights for the two cell sides around its centre. */
    uint32_t column_weights, row_weights;
} vks_hog_cells_push;

typedef struct vks_hog_cells_constants {
    uint32_t local_size_x, most_bins;
} vks_hog_cells_constants;

typedef struct vks_hog_normalise_push {
    uint32_t groups, directory, work_size;
    uint32_t block_length;
    float l2hys_threshold;
} vks_hog_normalise_push;

/* scores.comp, scores_direct.comp and screen.comp */
typedef struct vks_hog_scores_push {
    uint32_t groups, directory, work_size;
    uint32_t step_x, step_y, id_step; /* From one window to the next, in blocks and in ids. */
    uint32_t window_columns, window_rows, planes, model;
    float bias;
    uint32_t output_size;                /* In words, for each item of the batch. */
    uint32_t coarse_size, most_suspects; /* As in vks_schedule. */
    float coarse_step, coarse_error;     /* As in vks_screen. */
} vks_hog_scores_push;

typedef struct vks_hog_scores_constants {
    uint32_t local_size_x, run;
    uint32_t runs, window_columns, window_rows, least_tile; /* Only tile.glsl has these. */
} vks_hog_scores_constants;

typedef struct vks_hog_descriptors_push {
    uint32_t groups, directory, work_size;
    uint32_t step_x, step_y, id_step; /* From one window to the next, in blocks and in ids. */
    uint32_t window_columns, window_rows, cells, bins;
    uint32_t blocks_by_row, output_words;
} vks_hog_descriptors_push;

#endif
