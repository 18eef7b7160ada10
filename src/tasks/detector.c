/* The detector: a queue of frames, each in a slot of one of the pool's jobs. */
#include "tasks/detector.h"

#include "base/desc.h"
#include "base/numbers.h"
#include "tasks/job_pool.h"
#include "tasks/search.h"

#include <stdlib.h>

struct vks_detector {
    vks_detector_desc desc;
    vks_runner *own_runner;
    vks_kept_search search;
    vks_job_pool pool;

    vks_seat reserved[VKS_DETECTOR_MAX_FRAMES];
    vks_seat submitted[VKS_DETECTOR_MAX_FRAMES]; /* Oldest first. */
    uint32_t reserved_count, submitted_count;

    /* A copy of the last result, since its slot takes other frames. */
    vks_detections found;
    vks_box_list *list;
    size_t list_room;
};

void vks_detector_defaults(vks_detector_desc *desc, size_t size, const vks_model *model) {
    const vks_detector_desc defaults = {.model = model ? model : vks_model_people(),
                                        .meanshift_threshold = 2,
                                        .frames_in_flight = 3,
                                        .max_plans = 8};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status build(vks_detector *detector, const vks_detector_desc *given, vks_error *error) {
    vks_detector_desc *desc = &detector->desc;
    vks_hog_desc search;
    VKS_TRY(vks_read_detector_desc(given, desc, &search, error));
    desc->search = &detector->search.desc;
    VKS_TRY(vks_keep_search(&search, &detector->search, error));
    if (!desc->runner) {
        VKS_TRY(vks_runner_create(NULL, &detector->own_runner, error));
        desc->runner = detector->own_runner;
    }
    detector->pool =
        (vks_job_pool){.runner = desc->runner,
                       .search = desc->search,
                       .max_jobs = desc->max_plans,
                       .stream_slots = vks_min(desc->frames_in_flight, VKS_PLAN_MAX_SLOTS)};
    return vks_check_search(vks_runner_get_context(desc->runner), desc->search, error);
}

vks_status vks_detector_create(const vks_detector_desc *desc, vks_detector **detector,
                               vks_error *error) {
    VKS_REQUIRE(error, detector);
    *detector = NULL;
    vks_detector *created = calloc(1, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    const vks_status status = build(created, desc, error);
    if (status == VKS_OK)
        *detector = created;
    else
        vks_detector_destroy(created);
    return status;
}

vks_status vks_detector_open(const vks_model *model, vks_detector **detector, vks_error *error) {
    vks_detector_desc desc;
    vks_detector_defaults(&desc, sizeof desc, model);
    return vks_detector_create(&desc, detector, error);
}

static void remove_seat(vks_seat *seats, uint32_t *count, uint32_t index) {
    memmove(seats + index, seats + index + 1, (--*count - index) * sizeof *seats);
}

/* reserved_count if the pixels are not reserved memory. */
static uint32_t find_reserved(const vks_detector *detector, const void *pixels) {
    uint32_t index = 0;
    while (index < detector->reserved_count && vks_seat_pixels(detector->reserved[index]) != pixels)
        index++;
    return index;
}

static vks_status take_seat(vks_detector *detector, const vks_frame *frame, vks_seat *seat,
                            vks_error *error) {
    if (detector->reserved_count + detector->submitted_count == detector->desc.frames_in_flight)
        return VKS_INVALID(error,
                           "frames_in_flight is %u, and that many frames are reserved or "
                           "submitted; collect one first",
                           detector->desc.frames_in_flight);
    return vks_take_seat(&detector->pool, frame, detector->search.desc.max_hits, seat, error);
}

vks_status vks_detector_reserve(vks_detector *detector, const vks_frame *frame, void **pixels,
                                vks_error *error) {
    VKS_REQUIRE(error, detector);
    VKS_REQUIRE(error, frame);
    VKS_REQUIRE(error, pixels);
    vks_seat seat;
    VKS_TRY(take_seat(detector, frame, &seat, error));
    detector->reserved[detector->reserved_count++] = seat;
    *pixels = vks_seat_pixels(seat);
    return VKS_OK;
}

void vks_detector_release(vks_detector *detector, const void *pixels) {
    if (!detector)
        return;
    const uint32_t index = find_reserved(detector, pixels);
    if (index == detector->reserved_count)
        return;
    vks_leave_seat(detector->reserved[index]);
    remove_seat(detector->reserved, &detector->reserved_count, index);
}

/* Leaves the seat again if that fails. */
static vks_status copy_and_start(vks_seat seat, const void *pixels, vks_error *error) {
    vks_job *job = seat.owner->job;
    memcpy(vks_seat_pixels(seat), pixels, (size_t)vks_job_get_input_port(job, 0)->data_size);
    const vks_status status = vks_job_submit(job, seat.slot, error);
    if (status != VKS_OK)
        vks_leave_seat(seat);
    return status;
}

vks_status vks_detector_submit(vks_detector *detector, const vks_frame *frame, const void *pixels,
                               vks_error *error) {
    VKS_REQUIRE(error, detector);
    VKS_REQUIRE(error, frame);
    VKS_REQUIRE(error, pixels);
    const uint32_t index = find_reserved(detector, pixels);
    vks_seat seat;
    if (index == detector->reserved_count) {
        VKS_TRY(take_seat(detector, frame, &seat, error));
        VKS_TRY(copy_and_start(seat, pixels, error));
    } else {
        seat = detector->reserved[index];
        if (!vks_same_frame(frame, &seat.owner->frame))
            return VKS_INVALID(error, "frame is not the one that the pixels were reserved for");
        VKS_TRY(vks_job_submit(seat.owner->job, seat.slot, error));
        remove_seat(detector->reserved, &detector->reserved_count, index);
    }
    detector->submitted[detector->submitted_count++] = seat;
    return VKS_OK;
}

static const vks_box_list *list_in(vks_seat seat) {
    return vks_job_get_output(seat.owner->job, seat.slot, 0);
}

/* Room for many hits slows every frame, so only a frame that needs it runs again with more. */
static vks_status wait_for_hits(vks_detector *detector, vks_seat *seat, vks_error *error) {
    VKS_TRY(vks_job_wait(seat->owner->job, seat->slot, error));
    const uint32_t most = detector->desc.retry_hits, found = list_in(*seat)->hit_count;
    if (!list_in(*seat)->truncated || seat->owner->max_hits >= most)
        return VKS_OK;
    vks_seat roomier;
    VKS_TRY(vks_take_seat(&detector->pool, &seat->owner->frame, found < most / 2 ? 2 * found : most,
                          &roomier, error));
    VKS_TRY(copy_and_start(roomier, vks_seat_pixels(*seat), error));
    vks_leave_seat(*seat);
    *seat = roomier;
    return vks_job_wait(seat->owner->job, seat->slot, error);
}

static vks_status keep_result(vks_detector *detector, vks_seat seat, vks_error *error) {
    const vks_box_list *hits = list_in(seat);
    const vks_plan *plan = vks_job_get_plan(seat.owner->job, 0);
    const size_t size = sizeof *hits + hits->count * sizeof(vks_box);
    if (size > detector->list_room) {
        void *grown = realloc(detector->list, 2 * size);
        if (!grown)
            return VKS_NO_HOST_MEMORY(error);
        detector->list = grown;
        detector->list_room = 2 * size;
    }
    uint32_t hit_limit = seat.owner->max_hits;
    if (detector->desc.meanshift) {
        VKS_TRY(vks_hog_meanshift(plan, hits, detector->desc.meanshift_threshold, detector->list,
                                  size, error));
        hit_limit = vks_min(hit_limit, VKS_HOG_MAX_MEANSHIFT_HITS);
    } else {
        memcpy(detector->list, hits, size);
    }
    detector->found =
        (vks_detections){.struct_size = sizeof detector->found,
                         .boxes = vks_boxes(detector->list),
                         .count = detector->list->count,
                         .frame_size = vks_upright_size(&seat.owner->frame),
                         .list = detector->list,
                         .hit_limit = hit_limit,
                         .level_cap_reached = vks_hog_get_layout(plan)->level_cap_reached};
    return VKS_OK;
}

vks_status vks_detector_collect(vks_detector *detector, const vks_detections **found,
                                vks_error *error) {
    VKS_REQUIRE(error, detector);
    VKS_REQUIRE(error, found);
    if (detector->submitted_count == 0)
        return VKS_INVALID(error, "no frame is waiting; call vks_detector_submit first");
    vks_seat seat = detector->submitted[0];
    remove_seat(detector->submitted, &detector->submitted_count, 0);
    vks_status status = wait_for_hits(detector, &seat, error);
    if (status == VKS_OK)
        status = keep_result(detector, seat, error);
    if (status == VKS_OK)
        *found = &detector->found;
    vks_leave_seat(seat);
    return status;
}

vks_status vks_detector_run(vks_detector *detector, const vks_frame *frame, const void *pixels,
                            const vks_detections **found, vks_error *error) {
    VKS_REQUIRE(error, detector);
    VKS_REQUIRE(error, found);
    if (detector->submitted_count)
        return VKS_INVALID(error, "%u submitted frames are waiting; collect them first",
                           detector->submitted_count);
    VKS_TRY(vks_detector_submit(detector, frame, pixels, error));
    return vks_detector_collect(detector, found, error);
}

uint32_t vks_detector_get_pending(const vks_detector *detector) {
    return detector ? detector->submitted_count : 0;
}

vks_runner *vks_detector_runner(const vks_detector *detector) {
    return detector->desc.runner;
}

void vks_detector_set_min_height(vks_detector *detector, int32_t min_height) {
    if (min_height != detector->search.desc.min_height)
        vks_free_job_pool(&detector->pool);
    detector->search.desc.min_height = min_height;
}

void vks_detector_destroy(vks_detector *detector) {
    if (!detector)
        return;
    vks_free_job_pool(&detector->pool);
    vks_free_search(&detector->search);
    vks_runner_destroy(detector->own_runner);
    free(detector->list);
    free(detector);
}
