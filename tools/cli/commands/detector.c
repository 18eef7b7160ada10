#include "commands/detector.h"

#include <stdlib.h>
#include <string.h>

static void begin(cli_detector *detector, uint32_t slot_count) {
    /* A failure may have left frames behind. */
    if (detector->in_flight || slot_count != detector->slot_count) {
        vks_job_destroy(detector->job);
        detector->job = NULL;
    }
    detector->slot_count = slot_count;
    detector->oldest_slot = detector->in_flight = 0;
    detector->warned_of_levels = detector->warned_of_hits = false;
}

void cli_detector_begin_video(cli_detector *detector) {
    begin(detector, CLI_FRAMES_IN_FLIGHT);
}

bool cli_detector_fits(const cli_detector *detector, const vks_frame *frame) {
    const vks_frame *own = &detector->desc.frame;
    return detector->job && frame->width == own->width && frame->height == own->height &&
           frame->format == own->format && frame->rotation == own->rotation &&
           frame->mirror == own->mirror;
}

static vks_status create_job(cli_detector *detector, vks_frame frame, uint32_t max_hits,
                             vks_error *error) {
    vks_job_destroy(detector->job);
    detector->desc = detector->search->desc;
    detector->desc.base.slot_count = detector->slot_count;
    detector->desc.frame = frame;
    detector->desc.max_hits = max_hits;
    return vks_job_create(detector->runner, &detector->desc.base, &detector->job, error);
}

/* The slot of the frame that follows the oldest by `place`. */
static uint32_t slot_at(const cli_detector *detector, uint32_t place) {
    return (detector->oldest_slot + place) % detector->slot_count;
}

static vks_status reserve(cli_detector *detector, const vks_frame *frame, void **pixels,
                          vks_error *error) {
    if (!cli_detector_fits(detector, frame))
        VKS_TRY(create_job(detector, *frame, detector->search->desc.max_hits, error));
    *pixels = vks_job_get_input(detector->job, slot_at(detector, detector->in_flight), 0);
    return VKS_OK;
}

cli_exit cli_detector_reserve(cli_detector *detector, const char *name, const vks_frame *frame,
                              void **pixels) {
    vks_error error;
    return reserve(detector, frame, pixels, &error) == VKS_OK ? CLI_OK : cli_fail(name, &error);
}

cli_exit cli_detector_start(cli_detector *detector, const char *name) {
    vks_error error;
    if (vks_job_submit(detector->job, slot_at(detector, detector->in_flight++), &error) != VKS_OK)
        return cli_fail(name, &error);
    return CLI_OK;
}

cli_exit cli_detector_submit(cli_detector *detector, const char *name, const cli_image *image) {
    const vks_frame frame = cli_image_frame(image);
    void *pixels = NULL;
    begin(detector, 1);
    vks_error error;
    if (reserve(detector, &frame, &pixels, &error) != VKS_OK)
        return cli_fail(name, &error);
    memcpy(pixels, image->pixels, cli_image_bytes(image));
    return cli_detector_start(detector, name);
}

/* `frames` holds the pixels of those in flight, one after another. */
static vks_status restart(cli_detector *detector, uint32_t max_hits, const uint8_t *frames,
                          size_t frame_bytes, vks_error *error) {
    VKS_TRY(create_job(detector, detector->desc.frame, max_hits, error));
    for (uint32_t i = 0; i < detector->in_flight; i++) {
        const uint32_t slot = slot_at(detector, i);
        memcpy(vks_job_get_input(detector->job, slot, 0), frames + i * frame_bytes, frame_bytes);
        VKS_TRY(vks_job_submit(detector->job, slot, error));
    }
    return VKS_OK;
}

/* A video's frames exist only in the job. */
static vks_status restart_video(cli_detector *detector, uint32_t max_hits, vks_error *error) {
    const size_t frame_bytes = (size_t)vks_job_get_input_port(detector->job, 0)->size;
    uint8_t *frames = malloc(detector->slot_count * frame_bytes);
    if (!frames)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of memory");
    for (uint32_t i = 0; i < detector->in_flight; i++)
        memcpy(frames + i * frame_bytes, vks_job_get_input(detector->job, slot_at(detector, i), 0),
               frame_bytes);
    const vks_status status = restart(detector, max_hits, frames, frame_bytes, error);
    free(frames);
    return status;
}

/* Room costs time, so a frame that needs more runs a second time. */
static vks_status wait_for_hits(cli_detector *detector, const cli_image *image,
                                const vks_box_list **hits, vks_error *error) {
    const uint32_t slot = detector->oldest_slot;
    VKS_TRY(vks_job_wait(detector->job, slot, error));
    *hits = vks_job_get_output(detector->job, slot, 0);
    const uint32_t most = detector->search->most_hits, found = (*hits)->hit_count;
    if (!(*hits)->truncated || detector->desc.max_hits >= most)
        return VKS_OK;
    const uint32_t room = found < most / 2 ? 2 * found : most;
    VKS_TRY(image ? restart(detector, room, image->pixels, cli_image_bytes(image), error)
                  : restart_video(detector, room, error));
    VKS_TRY(vks_job_wait(detector->job, slot, error));
    *hits = vks_job_get_output(detector->job, slot, 0);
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

static void report_limits(cli_detector *detector, const char *name, uint32_t hit_count,
                          bool truncated) {
    const vks_hog_layout *layout = vks_hog_get_layout(vks_job_get_plan(detector->job, 0));
    if (layout->level_cap_reached && !detector->warned_of_levels)
        cli_report("%s: the cap of %u levels left larger objects unsearched; raise --max-levels "
                   "or --scale",
                   name, detector->desc.max_levels);
    detector->warned_of_levels |= layout->level_cap_reached;
    if (!truncated || detector->warned_of_hits)
        return;
    detector->warned_of_hits = true;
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
    detector->oldest_slot = slot_at(detector, 1);
    detector->in_flight--;
    const uint32_t hit_count = (*boxes)->hit_count;
    if (detector->search->meanshift && shift_means(detector, boxes, &error) != VKS_OK)
        return cli_fail(name, &error);
    report_limits(detector, name, hit_count, (*boxes)->truncated);
    return CLI_OK;
}

cli_exit cli_detector_finish(cli_detector *detector, const char *name, const vks_box_list **boxes) {
    return cli_detector_collect(detector, name, NULL, boxes);
}

void cli_detector_free(cli_detector *detector) {
    vks_job_destroy(detector->job);
    free(detector->modes);
}
