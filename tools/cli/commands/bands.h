/* Describes a picture's window grid a band of rows at a time, so that output of any size fits. */
#ifndef CLI_BANDS_H
#define CLI_BANDS_H

#include "io/image/image.h"

#include <vksight/hog.h>
#include <vksight/runner.h>

/* Set the first three fields, and zero the rest. */
typedef struct cli_bands {
    vks_runner *runner;
    const cli_image *image;
    vks_hog_desc desc; /* From vks_hog_describe_defaults. */

    uint32_t columns, rows; /* Of the whole grid; 0 if no window fits. */
    size_t length;          /* Of one descriptor. */

    uint32_t first_row, row_count; /* Of the band in `values`. */
    const float *values;
    vks_job *job;
} cli_bands;

/* Measures the grid. */
vks_status cli_bands_begin(cli_bands *bands, vks_error *error);

static inline bool cli_bands_remain(const cli_bands *bands) {
    return bands->first_row + bands->row_count < bands->rows;
}

vks_status cli_bands_next(cli_bands *bands, vks_error *error);

void cli_bands_free(cli_bands *bands);

#endif
