/* The describer: one job for each band of rows, of which it keeps the last. */
#include "base/desc_types.h"
#include "base/numbers.h"
#include "tasks/search.h"

#include <stdlib.h>
#include <vksight/describer.h>

enum { BAND_BYTES = 64 << 20 };

struct vks_describer {
    vks_runner *runner;
    vks_kept_search search; /* Its frame is the one that `grid` was measured for. */
    vks_hog_location *locations;
    bool gives_scores;
    vks_descriptor_band grid;
    vks_job *job;
    uint32_t job_first_row;
};

static vks_status keep_locations(vks_describer *describer, vks_error *error) {
    vks_hog_desc *desc = &describer->search.desc;
    VKS_TRY(
        vks_check_range("location_count", desc->location_count, 1, VKS_HOG_MAX_LOCATIONS, error));
    const size_t size = desc->location_count * sizeof *desc->locations;
    describer->locations = malloc(size);
    if (!describer->locations)
        return VKS_NO_HOST_MEMORY(error);
    desc->locations = memcpy(describer->locations, desc->locations, size);
    return VKS_OK;
}

static vks_status build(vks_describer *describer, const vks_hog_desc *given, vks_error *error) {
    vks_hog_desc desc;
    VKS_TRY(vks_read_desc(&(vks_desc_type)VKS_HOG_DESC_TYPE, given, &desc, error));
    VKS_REQUIRE(error, desc.models[0]);
    vks_hog_desc descriptors, scores;
    vks_hog_describe_defaults(&descriptors, sizeof descriptors, desc.models[0]);
    vks_hog_locations_defaults(&scores, sizeof scores, desc.models[0]);
    describer->gives_scores = desc.base.op == scores.base.op;
    if (describer->gives_scores)
        VKS_REQUIRE(error, desc.locations);
    else if (desc.base.op != descriptors.base.op)
        return VKS_INVALID(error, "desc is for another operator; fill it with "
                                  "vks_hog_describe_defaults or vks_hog_locations_defaults");
    desc.frame = (vks_frame){0};
    desc.base.slot_count = desc.batch_size = 1;
    desc.first_row = desc.row_count = 0;
    VKS_TRY(vks_keep_search(&desc, &describer->search, error));
    return desc.locations ? keep_locations(describer, error) : VKS_OK;
}

vks_status vks_describer_create(vks_runner *runner, const vks_hog_desc *desc,
                                vks_describer **describer, vks_error *error) {
    VKS_REQUIRE(error, describer);
    *describer = NULL;
    VKS_REQUIRE(error, runner);
    vks_describer *created = calloc(1, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    created->runner = runner;
    const vks_status status = build(created, desc, error);
    if (status == VKS_OK)
        *describer = created;
    else
        vks_describer_destroy(created);
    return status;
}

static vks_hog_desc describe_band(const vks_describer *describer, uint32_t first_row,
                                  uint32_t row_count) {
    vks_hog_desc desc = describer->search.desc;
    if (desc.locations) {
        desc.locations += first_row;
        desc.location_count = row_count;
    } else {
        desc.first_row = first_row;
        desc.row_count = row_count;
    }
    return desc;
}

static void drop_job(vks_describer *describer) {
    vks_job_destroy(describer->job);
    describer->job = NULL;
}

/* The layout of any band has the whole grid. */
static vks_status measure(vks_describer *describer, const vks_frame *frame, vks_error *error) {
    drop_job(describer);
    describer->search.desc.frame = *frame;
    const vks_hog_desc desc = describe_band(describer, 0, 1);
    vks_plan *plan = NULL;
    VKS_TRY(vks_plan_create(vks_runner_get_context(describer->runner), &desc.base, &plan, error));
    const vks_hog_layout *layout = vks_hog_get_layout(plan);
    vks_descriptor_band *grid = &describer->grid;
    *grid =
        (vks_descriptor_band){.struct_size = sizeof *grid,
                              .length = describer->gives_scores ? 1 : layout->descriptor_length};
    if (desc.locations) {
        grid->columns = 1;
        grid->rows = describer->search.desc.location_count;
    } else if (layout->grid_count) {
        grid->columns = layout->grids[0].columns;
        grid->rows = layout->grids[0].rows;
    }
    vks_plan_destroy(plan);
    return VKS_OK;
}

static vks_status make_job(vks_describer *describer, const vks_descriptor_band *band,
                           vks_error *error) {
    drop_job(describer);
    describer->job_first_row = band->first_row;
    const vks_hog_desc desc = describe_band(describer, band->first_row, band->row_count);
    vks_error failure;
    const vks_status status =
        vks_job_create(describer->runner, &desc.base, &describer->job, &failure);
    if (status == VKS_OK)
        return VKS_OK;
    if (desc.locations && band->first_row)
        return VKS_FAIL(error, status, "counting from location %u: %s", band->first_row,
                        failure.message);
    return VKS_FAIL(error, status, "%s", failure.message);
}

static vks_status fill_band(vks_describer *describer, const void *pixels, vks_descriptor_band *band,
                            vks_error *error) {
    const uint64_t row_bytes = (uint64_t)band->columns * band->length * sizeof(float);
    const uint32_t most_rows = vks_max((uint32_t)(BAND_BYTES / row_bytes), 1);
    band->row_count = vks_min(band->rows - band->first_row, most_rows);
    if (!describer->job || describer->job_first_row != band->first_row)
        VKS_TRY(make_job(describer, band, error));
    const void *values = NULL;
    VKS_TRY(vks_job_run(describer->job, pixels, &values, error));
    band->values = values;
    return VKS_OK;
}

vks_status vks_describer_run(vks_describer *describer, const vks_frame *frame, const void *pixels,
                             vks_band_callback take, void *user, vks_error *error) {
    VKS_REQUIRE(error, describer);
    VKS_REQUIRE(error, frame);
    VKS_REQUIRE(error, pixels);
    VKS_REQUIRE(error, take);
    if (!describer->job || !vks_same_frame(frame, &describer->search.desc.frame))
        VKS_TRY(measure(describer, frame, error));
    vks_descriptor_band band = describer->grid;
    do {
        if (band.rows)
            VKS_TRY(fill_band(describer, pixels, &band, error));
        if (!take(user, &band))
            return VKS_FAIL(error, VKS_CANCELLED, "cancelled after %u of %u rows of windows",
                            band.first_row + band.row_count, band.rows);
        band.first_row += band.row_count;
    } while (band.first_row < band.rows);
    return VKS_OK;
}

void vks_describer_destroy(vks_describer *describer) {
    if (!describer)
        return;
    drop_job(describer);
    vks_free_search(&describer->search);
    free(describer->locations);
    free(describer);
}
