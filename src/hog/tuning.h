/* The shapes of the two hot kernels' workgroups. docs/performance.md gives the reasons. None of
 * them changes the features; the score's slices change only the order of its sum. */
#ifndef VKS_HOG_TUNING_H
#define VKS_HOG_TUNING_H

#include "hog/search.h"

#define VKS_MAX_FUSED_BINS 18

typedef struct vks_hog_tuning {
    uint32_t block_lanes;
    uint32_t rows_per_barrier;
    /* A strip takes 1 / strip_share of the work that is left, within these bounds. Long strips
     * waste little on their halo, and short ones at the end let all workgroups finish together. */
    uint32_t strip_share, shortest_strip, longest_strip;
    uint32_t score_lanes, score_run, score_slices;
} vks_hog_tuning;

vks_hog_tuning vks_tune_hog(const vks_search *search);

#endif
