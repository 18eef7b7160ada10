/* The detector: a queue of frames, each in a slot of one of the pool's jobs. */
#include "tasks/detector.h"

#include "base/desc.h"
#include "base/numbers.h"
#include "passes/frame/layout.h"
#include "tasks/job_pool.h"
#include "tasks/resample.h"
#include "tasks/search.h"

#include <stdlib.h>

/* Reserved memory: a seat's, or the heap's for a frame that must be reduced first. */
typedef struct loan {
    void *pixels;
    vks_frame frame;
    vks_seat seat;
} loan;

struct vks_detector {
    vks_detector_desc desc;
    vks_runner *own_runner;
    vks_kept_search search;
    vks_job_pool pool;
    double pixel_aspect;

    /* The pool's lock guards these three, which other threads reach by reserving. */
    loan loans[VKS_DETECTOR_MAX_FRAMES];
    uint32_t loan_count;
    uint32_t frame_count; /* Reserved, submitted, or on the way to either. */

    vks_seat submitted[VKS_DETECTOR_MAX_FRAMES]; /* Oldest first. */
    uint32_t submitted_count;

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
    detector->pixel_aspect = 1;
    VKS_TRY(vks_open_job_pool(&detector->pool, desc, error));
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

vks_status vks_detector_set_pixel_aspect(vks_detector *detector, double aspect, vks_error *error) {
    VKS_REQUIRE(error, detector);
    VKS_TRY(vks_check_between("the pixels' aspect", aspect, 1.0 / VKS_DETECTOR_MAX_ASPECT,
                              VKS_DETECTOR_MAX_ASPECT, error));
    detector->pixel_aspect = aspect;
    return VKS_OK;
}

static vks_status count_in(vks_detector *detector, vks_error *error) {
    vks_acquire(detector->pool.lock);
    const bool has_room = detector->frame_count < detector->desc.frames_in_flight;
    detector->frame_count += has_room;
    vks_let_go(detector->pool.lock);
    if (has_room)
        return VKS_OK;
    return VKS_INVALID(error,
                       "frames_in_flight is %u, and that many frames are reserved or submitted; "
                       "collect one first",
                       detector->desc.frames_in_flight);
}

static void count_out(vks_detector *detector) {
    vks_acquire(detector->pool.lock);
    detector->frame_count--;
    vks_let_go(detector->pool.lock);
}

static void note_loan(vks_detector *detector, const loan *lent) {
    vks_acquire(detector->pool.lock);
    detector->loans[detector->loan_count++] = *lent;
    vks_let_go(detector->pool.lock);
}

/* Takes the loan off the list. False if the pixels are not reserved memory. */
static bool recall_loan(vks_detector *detector, const void *pixels, loan *lent) {
    vks_acquire(detector->pool.lock);
    uint32_t index = 0;
    while (index < detector->loan_count && detector->loans[index].pixels != pixels)
        index++;
    const bool found = index < detector->loan_count;
    if (found) {
        *lent = detector->loans[index];
        detector->loans[index] = detector->loans[--detector->loan_count];
    }
    vks_let_go(detector->pool.lock);
    return found;
}

static void free_loan(vks_detector *detector, const loan *lent) {
    if (lent->seat.owner)
        vks_leave_seat(&detector->pool, lent->seat);
    else
        free(lent->pixels);
}

static vks_status fit(const vks_detector *detector, const vks_frame *frame, double pixel_aspect,
                      vks_fitting *fitting, vks_error *error) {
    return vks_fit_frame(vks_runner_get_context(detector->desc.runner), detector->desc.search,
                         frame, pixel_aspect, fitting, error);
}

static vks_status find_memory(vks_detector *detector, loan *lent, vks_error *error) {
    vks_fitting fitting;
    VKS_TRY(fit(detector, &lent->frame, 1, &fitting, error));
    if (fitting.reduced) {
        vks_frame_layout layout;
        VKS_TRY(vks_lay_out_frame(&lent->frame, &layout, error));
        lent->pixels = layout.size <= SIZE_MAX / 2 ? malloc((size_t)layout.size) : NULL;
        return lent->pixels ? VKS_OK : VKS_NO_HOST_MEMORY(error);
    }
    VKS_TRY(vks_take_seat(&detector->pool, &fitting, detector->search.desc.max_hits, &lent->seat,
                          error));
    lent->pixels = vks_seat_pixels(lent->seat);
    return VKS_OK;
}

vks_status vks_detector_reserve(vks_detector *detector, const vks_frame *frame, void **pixels,
                                vks_error *error) {
    VKS_REQUIRE(error, detector);
    VKS_REQUIRE(error, frame);
    VKS_REQUIRE(error, pixels);
    VKS_TRY(count_in(detector, error));
    loan lent = {.frame = *frame};
    const vks_status status = find_memory(detector, &lent, error);
    if (status != VKS_OK) {
        count_out(detector);
        return status;
    }
    note_loan(detector, &lent);
    *pixels = lent.pixels;
    return VKS_OK;
}

void vks_detector_release(vks_detector *detector, const void *pixels) {
    loan lent;
    if (!detector || !recall_loan(detector, pixels, &lent))
        return;
    free_loan(detector, &lent);
    count_out(detector);
}

/* Takes a new seat, and starts it on a copy of the pixels. */
static vks_status start_copy(vks_detector *detector, const vks_frame *frame, const void *pixels,
                             const vks_fitting *fitting, uint32_t max_hits, vks_seat *seat,
                             vks_error *error) {
    VKS_TRY(vks_take_seat(&detector->pool, fitting, max_hits, seat, error));
    vks_job *job = seat->owner->job;
    vks_status status = VKS_OK;
    if (vks_same_frame(frame, &fitting->frame))
        memcpy(vks_seat_pixels(*seat), pixels, (size_t)vks_job_get_input_port(job, 0)->data_size);
    else
        status = vks_resample(frame, pixels, &fitting->frame, vks_seat_pixels(*seat), error);
    if (status == VKS_OK)
        status = vks_job_submit(job, seat->slot, error);
    if (status != VKS_OK)
        vks_leave_seat(&detector->pool, *seat);
    return status;
}

/* `lent` is NULL for the caller's own pixels. */
static vks_status start(vks_detector *detector, const vks_frame *frame, const void *pixels,
                        const loan *lent, vks_error *error) {
    if (lent && !vks_same_frame(frame, &lent->frame))
        return VKS_INVALID(error, "frame is not the one that the pixels were reserved for");
    vks_fitting fitting;
    VKS_TRY(fit(detector, frame, detector->pixel_aspect, &fitting, error));
    vks_seat seat = lent ? lent->seat : (vks_seat){0};
    if (seat.owner && vks_same_fitting(&fitting, &seat.owner->fitting)) {
        VKS_TRY(vks_job_submit(seat.owner->job, seat.slot, error));
    } else {
        VKS_TRY(start_copy(detector, frame, pixels, &fitting, detector->search.desc.max_hits, &seat,
                           error));
        if (lent)
            free_loan(detector, lent);
    }
    detector->submitted[detector->submitted_count++] = seat;
    return VKS_OK;
}

vks_status vks_detector_submit(vks_detector *detector, const vks_frame *frame, const void *pixels,
                               vks_error *error) {
    VKS_REQUIRE(error, detector);
    VKS_REQUIRE(error, frame);
    VKS_REQUIRE(error, pixels);
    loan lent;
    const bool reserved = recall_loan(detector, pixels, &lent);
    if (!reserved)
        VKS_TRY(count_in(detector, error));
    const vks_status status = start(detector, frame, pixels, reserved ? &lent : NULL, error);
    if (status != VKS_OK && reserved)
        note_loan(detector, &lent);
    else if (status != VKS_OK)
        count_out(detector);
    return status;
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
    const vks_fitting *fitting = &seat->owner->fitting;
    vks_seat roomier;
    VKS_TRY(start_copy(detector, &fitting->frame, vks_seat_pixels(*seat), fitting,
                       found < most / 2 ? 2 * found : most, &roomier, error));
    vks_leave_seat(&detector->pool, *seat);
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
    const vks_fitting *fitting = &seat.owner->fitting;
    vks_unfit_boxes(fitting, (vks_box *)(detector->list + 1), detector->list->count);
    detector->found =
        (vks_detections){.struct_size = sizeof detector->found,
                         .boxes = vks_boxes(detector->list),
                         .count = detector->list->count,
                         .frame_size = fitting->given_size,
                         .list = detector->list,
                         .hit_limit = hit_limit,
                         .level_cap_reached = vks_hog_get_layout(plan)->level_cap_reached};
    if (fitting->reduced)
        detector->found.reduced_size = vks_upright_size(&fitting->frame);
    detector->found.height_cap = vks_height_cap(&detector->search.desc, detector->found.frame_size);
    return VKS_OK;
}

vks_status vks_detector_collect(vks_detector *detector, const vks_detections **found,
                                vks_error *error) {
    VKS_REQUIRE(error, detector);
    VKS_REQUIRE(error, found);
    if (detector->submitted_count == 0)
        return VKS_INVALID(error, "no frame is waiting; call vks_detector_submit first");
    vks_seat seat = detector->submitted[0];
    memmove(detector->submitted, detector->submitted + 1,
            --detector->submitted_count * sizeof seat);
    vks_status status = wait_for_hits(detector, &seat, error);
    if (status == VKS_OK)
        status = keep_result(detector, seat, error);
    if (status == VKS_OK)
        *found = &detector->found;
    vks_leave_seat(&detector->pool, seat);
    count_out(detector);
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
        vks_empty_job_pool(&detector->pool);
    detector->search.desc.min_height = min_height;
}

void vks_detector_drop_weak(vks_detector *detector, const float *thresholds) {
    vks_box *boxes = (vks_box *)(detector->list + 1);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < detector->list->count; i++)
        if (boxes[i].score >= thresholds[boxes[i].model])
            boxes[kept++] = boxes[i];
    detector->found.count = detector->list->count = kept;
}

void vks_detector_destroy(vks_detector *detector) {
    if (!detector)
        return;
    for (uint32_t i = 0; i < detector->loan_count; i++)
        free_loan(detector, &detector->loans[i]);
    vks_close_job_pool(&detector->pool);
    vks_free_search(&detector->search);
    vks_runner_destroy(detector->own_runner);
    free(detector->list);
    free(detector);
}
