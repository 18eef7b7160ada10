#include "ops/fhog/tuning.h"

static const vks_fhog_tuning for_gpus = {.resize_lanes = 256,
                                         .tile_columns = 64,
                                         .tile_rows = 32,
                                         .rows_at_once = 4,
                                         .large_depth = 4,
                                         .small_depth = 6,
                                         .large_level = 1 << 20,
                                         .cell_lanes = 128,
                                         .strip_rows = 6,
                                         .pixels_at_once = 8,
                                         .normalise_columns = 16,
                                         .normalise_rows = 8,
                                         .score_lanes = 128,
                                         .bank_filters = 1,
                                         .run = 8,
                                         .prefetch = true};

static const vks_fhog_tuning for_software = {.texels = true,
                                             .resize_lanes = 8,
                                             .tile_columns = 64,
                                             .tile_rows = 64,
                                             .large_depth = 1,
                                             .small_depth = 1,
                                             .cell_lanes = 24,
                                             .strip_rows = 24,
                                             .pixels_at_once = 8,
                                             .normalise_columns = 16,
                                             .normalise_rows = 8,
                                             .score_lanes = 8,
                                             .bank_filters = 5,
                                             .run = 4,
                                             .width = 12};

vks_fhog_tuning vks_tune_fhog(const vks_limits *limits, bool texels) {
    if (texels)
        return for_software;
    vks_fhog_tuning tuning = for_gpus;
    if (limits->invocations < tuning.resize_lanes)
        tuning.resize_lanes = 128;
    if (limits->shared_bytes < 32768) {
        tuning.tile_rows = 24;
        tuning.cell_lanes = 64;
    }
    if (limits->few_registers) {
        tuning.rows_at_once = 2;
        tuning.pixels_at_once = 4;
        tuning.prefetch = false;
        /* These devices are also short of bandwidth, so their filters share the loads. */
        tuning.bank_filters = vks_is_lean(limits) ? 3 : 5;
        tuning.run = 4;
    }
    return tuning;
}
