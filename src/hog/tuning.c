#include "hog/tuning.h"

vks_hog_tuning vks_tune_hog(const vks_search *search) {
    const vks_limits *limits = &search->recipe->limits;
    vks_hog_tuning tuning = {.block_lanes = 128,
                             .rows_per_barrier = 4,
                             .strip_share = 1024,
                             .shortest_strip = 4,
                             .longest_strip = 16,
                             .score_lanes = 128,
                             .score_run = 8,
                             .score_slices = 8};
    if (limits->cpu) {
        tuning.strip_share = 16;
        tuning.longest_strip = 64;
    }
    /* The column sums of more bins outgrow the floor's shared memory at full width. */
    if (search->models[0]->bins > 10 && limits->shared_bytes < 32768)
        tuning.block_lanes = 64;
    return tuning;
}
