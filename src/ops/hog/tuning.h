/* The shapes of the two hot kernels' workgroups. None of them changes the features; the number of
 * slices changes only the order of a score's sum.
 *
 * Features stay in 32 bits: half floats would cost 1e-3 in the score. Weights lie in shared memory,
 * since a uniform buffer is no faster and would limit a model's size. */
#ifndef VKS_HOG_TUNING_H
#define VKS_HOG_TUNING_H

#include "ops/hog/search.h"

/* The fused kernels keep sums for every bin in registers and shared memory, which limits them. */
#define VKS_MAX_FUSED_BINS 18

typedef struct vks_block_tuning {
    uint32_t lanes;
    uint32_t blocks; /* Side by side in a workgroup. */
    uint32_t gap;    /* Blocks' worth of lanes between two strips. */
    bool lean;       /* It takes fewer registers, and more shared memory. */
    /* A workgroup's strip takes 1 / strip_share of the blocks that are left, within these bounds in
     * block rows. Each strip computes one row of cells twice, so long strips waste less. Short ones
     * towards the end let all workgroups finish together. */
    uint32_t strip_share, shortest_strip, longest_strip;
    /* If strips of at most `longest_even` rows give no more workgroups than this, all are that
     * long. They then run at once, and the first do not hold up the end. */
    uint32_t even_groups, longest_even;
} vks_block_tuning;

typedef struct vks_score_tuning {
    bool tiled;            /* hog/scores.comp; otherwise hog/scores_direct.comp. */
    uint32_t run;          /* Windows for each lane. A multiple of 4. */
    uint32_t runs, slices; /* A workgroup has a lane for each run in each slice. */
} vks_score_tuning;

vks_block_tuning vks_tune_blocks(const vks_search *search);

/* Below this many windows, long runs leave a large GPU short of workgroups. */
#define VKS_FEW_WINDOWS 50000u

/* For a window of this many blocks. */
vks_score_tuning vks_tune_scores(const vks_limits *limits, uint32_t columns, uint32_t rows,
                                 bool few_windows);

/* How many of a suspect's planes a workgroup loads at once, with their weights. */
uint32_t vks_held_planes(const vks_limits *limits, uint32_t window_blocks, uint32_t planes);

#endif
