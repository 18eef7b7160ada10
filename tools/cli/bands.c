#include "bands.h"

enum { BAND_BYTES = 64 << 20 };

static uint32_t count_windows(int32_t side, int32_t padding, int32_t window, int32_t stride) {
    const int32_t room = side + 2 * padding - window;
    return room < 0 ? 0 : (uint32_t)(room / stride + 1);
}

vks_status cli_bands_begin(cli_bands *bands, vks_error *error) {
    /* A plan for the smallest frame tells the stride and padding as the library resolves them. */
    vks_hog_desc *desc = &bands->desc;
    desc->frame = cli_image_frame(bands->image);
    vks_hog_desc probe = *desc;
    probe.frame.width = probe.frame.height = 1;
    vks_plan *plan = NULL;
    VKS_TRY(vks_plan_create(vks_runner_get_context(bands->runner), &probe.base, &plan, error));
    const vks_hog_layout *layout = vks_hog_get_layout(plan);
    const vks_size window = vks_model_get_desc(desc->models[0])->window;
    bands->columns =
        count_windows(desc->frame.width, layout->padding.width, window.width, layout->stride.width);
    bands->rows = count_windows(desc->frame.height, layout->padding.height, window.height,
                                layout->stride.height);
    bands->length = layout->descriptor_length;
    vks_plan_destroy(plan);
    if (bands->columns == 0 || bands->rows == 0)
        bands->columns = bands->rows = 0;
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
    VKS_TRY(vks_job_create(bands->runner, &bands->desc.base, &bands->job, error));
    const void *output = NULL;
    VKS_TRY(vks_job_run(bands->job, bands->image->pixels, &output, error));
    bands->values = output;
    return VKS_OK;
}

void cli_bands_free(cli_bands *bands) {
    vks_job_destroy(bands->job);
    bands->job = NULL;
}
