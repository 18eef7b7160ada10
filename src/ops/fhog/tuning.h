/* The shapes of the kernels' workgroups. None of them changes a result. */
#ifndef VKS_FHOG_TUNING_H
#define VKS_FHOG_TUNING_H

#include "gpu/context.h"

typedef struct vks_fhog_tuning {
    bool texels; /* The kernels for a software device, which read texel buffers. */

    /* Larger tiles compute less margin, but leave a small level fewer workgroups. On a GPU, the
     * lanes are a multiple of the columns, and at least the rows. On a software device, a lane has
     * at most 8 columns. */
    uint32_t resize_lanes, tile_columns, tile_rows;
    uint32_t rows_at_once; /* More hide the loads' latency, and take registers. */
    /* The levels of one pass: up to VKS_FHOG_MOST_DEPTH. A deeper chain saves passes, but computes
     * more margin, which matters where the first level has at least `large_level` pixels. The
     * margin must stay below a tile's rows: it is up to 15 at a depth of 6, and 26 at 8. */
    uint32_t large_depth, small_depth, large_level;

    uint32_t cell_lanes;     /* More waste less on the margin. On a GPU, each takes 144 bytes. */
    uint32_t strip_rows;     /* Longer strips compute fewer rows twice, but are fewer workgroups. */
    uint32_t pixels_at_once; /* More hide the loads' latency, and take registers. */

    uint32_t normalise_columns, normalise_rows; /* A workgroup's cells. The rows are fours. */

    uint32_t score_lanes; /* On a GPU, nine of them only serve the others. */
    /* Filters that share one pass over the features: up to VKS_FHOG_MOST_BANKED. Fewer give a small
     * frame more workgroups, and take fewer registers, but the features are loaded more often. */
    uint32_t bank_filters;
    /* A lane's rows of windows, in fours. More use each loaded number more often, but take
     * registers, and make fewer workgroups. */
    uint32_t run;
    uint32_t width; /* A lane's columns of windows, on a software device. It trades the same. */
    bool prefetch;  /* Hides the loads' latency, and takes 16 registers or more. */
} vks_fhog_tuning;

vks_fhog_tuning vks_tune_fhog(const vks_limits *limits, bool texels);

#endif
