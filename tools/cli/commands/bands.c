#include "commands/bands.h"

enum { BAND_BYTES = 64 << 20 };

vks_status cli_bands_begin(cli_bands *bands, vks_error *error) {
    /* The layout of any band has the whole grid. */
    bands->desc.frame = cli_image_frame(bands->image);
    bands->desc.row_count = 1;
    vks_plan *plan = NULL;
    CLI_CHECK(
        vks_plan_create(vks_runner_get_context(bands->runner), &bands->desc.base, &plan, error));
    const vks_hog_layout *layout = vks_hog_get_layout(plan);
    bands->columns = layout->grid_count ? layout->grids[0].columns : 0;
    bands->rows = layout->grid_count ? layout->grids[0].rows : 0;
    bands->length = layout->descriptor_length;
    vks_plan_destroy(plan);
    return VKS_OK;
}

vks_status cli_bands_next(cli_bands *bands, vks_error *error) {
    const uint64_t row_bytes = (uint64_t)bands->columns * bands->length * sizeof(float);
    const uint32_t most_rows = row_bytes < BAND_BYTES ? (uint32_t)(BAND_BYTES / row_bytes) : 1;
    bands->first_row += bands->row_count;
    const uint32_t left = bands->rows - bands->first_row;
    bands->row_count = left < most_rows ? left : most_rows;
    bands->desc.first_row = bands->first_row;
    bands->desc.row_count = bands->row_count;

    cli_bands_free(bands);
    CLI_CHECK(vks_job_create(bands->runner, &bands->desc.base, &bands->job, error));
    const void *output = NULL;
    CLI_CHECK(vks_job_run(bands->job, bands->image->pixels, &output, error));
    bands->values = output;
    return VKS_OK;
}

void cli_bands_free(cli_bands *bands) {
    vks_job_destroy(bands->job);
    bands->job = NULL;
}
