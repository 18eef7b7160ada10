#include "detector.h"

#include <stdlib.h>
#include <string.h>

static vks_status start(cli_detector *detector, const cli_image *image, uint32_t max_hits,
                        vks_error *error) {
    const vks_frame frame = cli_image_frame(image);
    vks_hog_desc *desc = &detector->desc;
    if (!detector->job || frame.width != desc->frame.width || frame.height != desc->frame.height ||
        frame.format != desc->frame.format || max_hits > desc->max_hits) {
        vks_job_destroy(detector->job);
        *desc = detector->search->desc;
        desc->frame = frame;
        desc->max_hits = max_hits;
        VKS_TRY(vks_job_create(detector->runner, &desc->base, &detector->job, error));
    }
    memcpy(vks_job_input(detector->job, 0, 0), image->pixels, cli_image_bytes(image));
    return vks_job_submit(detector->job, 0, error);
}

cli_exit cli_detector_submit(cli_detector *detector, const char *name, const cli_image *image) {
    vks_error error;
    if (start(detector, image, detector->search->desc.max_hits, &error) != VKS_OK)
        return cli_fail(name, &error);
    return CLI_OK;
}

/* Room costs time, so a frame that needs more runs a second time. */
static vks_status wait_for_hits(cli_detector *detector, const cli_image *image,
                                const vks_box_list **hits, vks_error *error) {
    VKS_TRY(vks_job_wait(detector->job, 0, error));
    *hits = vks_job_output(detector->job, 0, 0);
    const uint32_t most = detector->search->most_hits, found = (*hits)->hit_count;
    if (!(*hits)->truncated || detector->desc.max_hits >= most)
        return VKS_OK;
    VKS_TRY(start(detector, image, found < most / 2 ? 2 * found : most, error));
    VKS_TRY(vks_job_wait(detector->job, 0, error));
    *hits = vks_job_output(detector->job, 0, 0);
    return VKS_OK;
}

static vks_status shift_means(cli_detector *detector, const vks_box_list **boxes,
                              vks_error *error) {
    const vks_box_list *hits = *boxes;
    const size_t size = sizeof *hits + hits->count * sizeof(vks_box);
    free(detector->modes);
    *boxes = detector->modes = malloc(size);
    if (!detector->modes)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of memory");
    return vks_hog_meanshift(vks_job_get_plan(detector->job, 0), hits,
                             detector->search->meanshift_threshold, detector->modes, size, error);
}

static void report_limits(const cli_detector *detector, const char *name, uint32_t hit_count,
                          bool truncated) {
    const vks_hog_layout *layout = vks_hog_get_layout(vks_job_get_plan(detector->job, 0));
    if (layout->level_cap_reached)
        cli_report("%s: the cap of %d levels left larger objects unsearched; raise --max-levels "
                   "or --scale",
                   name, detector->desc.max_levels);
    if (!truncated)
        return;
    uint32_t limit =
        detector->desc.grouping == VKS_GROUP_NONE ? VKS_HOG_MAX_HITS : VKS_HOG_MAX_GROUPED_HITS;
    if (detector->search->meanshift)
        limit = VKS_HOG_MAX_MEANSHIFT_HITS;
    const uint32_t kept = detector->desc.max_hits < limit ? detector->desc.max_hits : limit;
    cli_report("%s: truncated to the strongest %u of %u hits; raise --threshold%s", name, kept,
               hit_count, kept < limit ? " or --max-hits" : "");
}

cli_exit cli_detector_collect(cli_detector *detector, const char *name, const cli_image *image,
                              const vks_box_list **boxes) {
    vks_error error;
    if (wait_for_hits(detector, image, boxes, &error) != VKS_OK)
        return cli_fail(name, &error);
    const uint32_t hit_count = (*boxes)->hit_count;
    if (detector->search->meanshift && shift_means(detector, boxes, &error) != VKS_OK)
        return cli_fail(name, &error);
    report_limits(detector, name, hit_count, (*boxes)->truncated);
    return CLI_OK;
}

void cli_detector_free(cli_detector *detector) {
    vks_job_destroy(detector->job);
    free(detector->modes);
}
