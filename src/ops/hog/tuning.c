#include "ops/hog/tuning.h"

enum {
    VEC4_BYTES = 16,
    /* The tiled kernel unrolls a window's block rows. More would make its code too long. */
    MOST_UNROLLED_ROWS = 32,
    SCORE_LANES = 128, /* What every device allows. */
    /* More slices give a small frame more lanes, but leave fewer runs to share a tile. */
    MOST_SLICES = 8,
    /* More runs load fewer features twice, but their tile takes more shared memory. */
    MOST_RUNS = 32,
    /* The vec4 of the next plane that a lane holds. Each takes four registers. */
    MOST_PREFETCHES = 8,
    /* A long run uses each loaded feature for more sums, but takes more registers and makes fewer
     * workgroups. */
    LEAN_RUN = 4,
    SHORT_RUN = 8,
    LONG_RUN = 12,
    /* In blocks. Few such windows are so little work that more workgroups win. */
    SMALL_WINDOW = 32
};

vks_block_tuning vks_tune_blocks(const vks_search *search) {
    /* A software device has few threads to keep busy, so it gets longer strips. */
    if (search->pixels_as_texels)
        return (vks_block_tuning){.lanes = 8,
                                  .blocks = 8,
                                  .strip_share = 8,
                                  .shortest_strip = 8,
                                  .longest_strip = 64,
                                  .even_groups = 1};
    /* 256 lanes would waste less on the halo, but are slower on an H200. With 128, the column
     * sums of more than 10 bins outgrow the floor's shared memory, and so do a lean kernel's votes.
     */
    const vks_limits *limits = &search->recipe->limits;
    const bool many_bins = search->models[0]->bins > 10, lean = vks_is_lean(limits) && !many_bins;
    const bool narrow = (many_bins || lean) && limits->shared_bytes < 32768;
    const uint32_t lanes = narrow ? 64 : 128;
    /* A larger strip_share makes shorter strips. They keep more workgroups busy to the end, of the
     * 500 or so that an H200 holds at once, but compute more rows twice. */
    return (vks_block_tuning){.lanes = lanes,
                              .blocks = lanes / 8 - 2,
                              .gap = 2,
                              .lean = lean,
                              .strip_share = 300,
                              .shortest_strip = 3,
                              .longest_strip = 32,
                              .even_groups = 400,
                              .longest_even = 8};
}

/* Whether the tiled kernel has enough shared memory and registers for this shape. */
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
    /* lavapipe's shared memory is slow, so a software device gets the direct kernel. */
    if (limits->cpu)
        return (vks_score_tuning){.run = 8, .runs = 8, .slices = 1};
    const uint32_t slices = vks_divide_up(columns, vks_divide_up(columns, MOST_SLICES));
    const uint32_t widest = vks_min(SCORE_LANES / slices, MOST_RUNS);
    for (uint32_t runs = widest; runs >= widest / 2 && rows <= MOST_UNROLLED_ROWS;
         runs -= runs / 4) {
        /* Every length of run sums in the same order, so the choice never shows in a score. */
        vks_score_tuning tuning = {.tiled = true,
                                   .run = vks_is_lean(limits) ? LEAN_RUN : SHORT_RUN,
                                   .runs = runs,
                                   .slices = slices};
        if (fits(limits, tuning, columns, rows)) {
            vks_score_tuning other = tuning;
            if (!few_windows)
                other.run = LONG_RUN;
            else if (columns * rows <= SMALL_WINDOW)
                other.run = LEAN_RUN;
            return !limits->few_registers && fits(limits, other, columns, rows) ? other : tuning;
        }
    }
    /* No tile fits. */
    return (vks_score_tuning){.run = 4, .runs = 64, .slices = 1};
}

uint32_t vks_held_planes(const vks_limits *limits, uint32_t window_blocks, uint32_t planes) {
    const uint32_t loads = SCORE_LANES * MOST_PREFETCHES / (limits->few_registers ? 2u : 1u);
    const uint32_t room = (limits->shared_bytes / VEC4_BYTES - window_blocks) / 2;
    return vks_min(vks_min(loads, room) / window_blocks, planes);
}
