#include "ops/hog/tuning.h"

enum {
    VEC4_BYTES = 16,
    MOST_UNROLLED_ROWS = 32,
    SCORE_LANES = 128,
    MOST_SLICES = 8,
    MOST_RUNS = 32,
    MOST_PREFETCHES = 8
};

vks_block_tuning vks_tune_blocks(const vks_search *search) {
    if (search->pixels_as_texels)
        return (vks_block_tuning){
            .lanes = 8, .blocks = 8, .strip_share = 8, .shortest_strip = 8, .longest_strip = 64};
    /* At full width, the column sums of more bins outgrow the floor's shared memory. */
    const bool narrow = search->models[0]->bins > 10 && search->recipe->limits.shared_bytes < 32768;
    const uint32_t lanes = narrow ? 64 : 128;
    return (vks_block_tuning){.lanes = lanes,
                              .blocks = lanes / 8 - 2,
                              .gap = 2,
                              .strip_share = 300,
                              .shortest_strip = 3,
                              .longest_strip = 32};
}

static bool fits(const vks_limits *limits, vks_score_tuning tuning, uint32_t columns,
                 uint32_t rows) {
    const uint32_t lanes = tuning.runs * tuning.slices;
    const uint32_t tile = (tuning.runs + columns - 1) * (tuning.run + rows - 1);
    return (vks_max(tile, lanes * tuning.run / 4) + columns * rows) * VEC4_BYTES <=
               limits->shared_bytes &&
           tile <= lanes * MOST_PREFETCHES;
}

vks_score_tuning vks_tune_scores(const vks_limits *limits, uint32_t columns, uint32_t rows,
                                 bool few_windows) {
    if (limits->cpu)
        return (vks_score_tuning){.run = 8, .runs = 8, .slices = 1};
    const uint32_t slices = vks_divide_up(columns, vks_divide_up(columns, MOST_SLICES));
    const uint32_t widest = vks_min(SCORE_LANES / slices, MOST_RUNS);
    for (uint32_t runs = widest; runs >= widest / 2 && rows <= MOST_UNROLLED_ROWS;
         runs -= runs / 4) {
        /* Every length of run sums in the same order, so the choice never shows in a score. */
        vks_score_tuning tuning = {.tiled = true, .run = 8, .runs = runs, .slices = slices};
        if (fits(limits, tuning, columns, rows)) {
            vks_score_tuning longer = tuning;
            longer.run = 12;
            return !few_windows && !limits->few_registers && fits(limits, longer, columns, rows)
                       ? longer
                       : tuning;
        }
    }
    return (vks_score_tuning){.run = 4, .runs = 64, .slices = 1};
}
