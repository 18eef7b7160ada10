/* The follower: a detector, a tracker, and the jobs that give the tracker its clues. */
#include <vksight/follower.h>

#include "base/desc_types.h"
#include "base/numbers.h"
#include "tasks/clues.h"
#include "tasks/detector.h"
#include "tasks/search.h"

#include <math.h>
#include <stdlib.h>

/* Small frames are enlarged up to this many pixels, which bounds the cost. */
static const double enlarged_pixels = 1920.0 * 1080, most_enlargement = 2;

struct vks_follower {
    uint32_t every;
    vks_tracker_desc tracker_desc;
    vks_detector *detector;
    int32_t enlarged_box; /* The box's height if small frames are to be enlarged, or else 0. */
    int32_t max_height;

    /* For frames of one kind. Without a tracker, the next frame begins anew. */
    vks_frame frame;
    vks_tracker *tracker;
    vks_clue_jobs clues;
    uint32_t earlier_ids, last_id; /* The first were used up before this tracker. */

    uint64_t frame_count;
    bool in_flight, searched;
    vks_tracking tracking;
    vks_timed_track tracks[VKS_TRACKER_MAX_TRACKS];
};

void vks_follower_defaults(vks_follower_desc *desc, size_t size) {
    const vks_follower_desc defaults = {.every = 5};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

/* That model misses the small people of a low resolution, and gives small false boxes. */
static void suit_people_model(vks_follower *follower, const vks_hog_desc *search) {
    const vks_model_desc *model = vks_model_get_desc(search->models[0]);
    const int32_t box_height = search->trim ? model->trim.height : model->window.height;
    if (follower->tracker_desc.sure_height == 0)
        follower->tracker_desc.sure_height = box_height;
    if (search->model_range && search->min_height == 0 && search->scale > 1)
        follower->enlarged_box = box_height;
    follower->max_height = search->max_height;
}

/* The tracker that this makes is only for its checks: the real one needs the frame's size. */
static vks_status read_tracker_desc(const vks_tracker_desc *given, vks_tracker_desc *desc,
                                    vks_error *error) {
    vks_tracker_defaults(desc, sizeof *desc);
    if (given)
        VKS_TRY(vks_read_desc(&(vks_desc_type)VKS_TRACKER_DESC_TYPE, given, desc, error));
    desc->frame_size = (vks_size){1, 1};
    vks_tracker *tracker = NULL;
    const vks_status status = vks_tracker_create(desc, &tracker, error);
    vks_tracker_destroy(tracker);
    return status;
}

static vks_status build(vks_follower *follower, const vks_follower_desc *given, vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_follower_desc, every);
    vks_follower_desc desc;
    VKS_TRY(vks_read_desc(&type, given, &desc, error));
    VKS_TRY(vks_check_range("every", desc.every, 1, UINT32_MAX, error));
    follower->every = desc.every;
    VKS_TRY(read_tracker_desc(desc.tracker, &follower->tracker_desc, error));
    vks_detector_desc detector;
    vks_hog_desc search;
    VKS_TRY(vks_read_detector_desc(desc.detector, &detector, &search, error));
    search.drop_nested = false;
    if (search.models[0] == vks_model_people() && !search.models[1])
        suit_people_model(follower, &search);
    return vks_detector_create(&detector, &follower->detector, error);
}

vks_status vks_follower_create(const vks_follower_desc *desc, vks_follower **follower,
                               vks_error *error) {
    VKS_REQUIRE(error, follower);
    *follower = NULL;
    vks_follower *created = calloc(1, sizeof *created);
    if (!created)
        return VKS_NO_HOST_MEMORY(error);
    const vks_status status = build(created, desc, error);
    if (status == VKS_OK)
        *follower = created;
    else
        vks_follower_destroy(created);
    return status;
}

vks_status vks_follower_open(const vks_model *model, vks_follower **follower, vks_error *error) {
    vks_detector_desc detector;
    vks_detector_defaults(&detector, sizeof detector, model);
    vks_follower_desc desc;
    vks_follower_defaults(&desc, sizeof desc);
    desc.detector = &detector;
    return vks_follower_create(&desc, follower, error);
}

vks_status vks_follower_set_pixel_aspect(vks_follower *follower, double aspect, vks_error *error) {
    VKS_REQUIRE(error, follower);
    return vks_detector_set_pixel_aspect(follower->detector, aspect, error);
}

static void end_tracks(vks_follower *follower) {
    vks_free_clue_jobs(&follower->clues);
    vks_tracker_destroy(follower->tracker);
    follower->tracker = NULL;
    follower->earlier_ids = follower->last_id;
}

static int32_t enlarged_min_height(const vks_follower *follower, const vks_frame *frame) {
    const double enlargement =
        fmin(sqrt(enlarged_pixels / frame->width / frame->height), most_enlargement);
    if (enlargement <= 1)
        return 0;
    const int32_t least = (int32_t)(follower->enlarged_box / enlargement);
    return follower->max_height == 0 || least <= follower->max_height ? least : 0;
}

/* A frame that is refused leaves the tracks as they are. */
static vks_status begin_anew(vks_follower *follower, const vks_frame *frame, vks_error *error) {
    vks_clue_jobs clues;
    const vks_status status =
        vks_create_clue_jobs(vks_detector_runner(follower->detector), frame,
                             follower->tracker_desc.max_tracks, &clues, error);
    if (status != VKS_OK) {
        vks_free_clue_jobs(&clues);
        return status;
    }
    end_tracks(follower);
    follower->clues = clues;
    follower->frame = *frame;
    if (follower->enlarged_box)
        vks_detector_set_min_height(follower->detector, enlarged_min_height(follower, frame));
    follower->tracker_desc.frame_size = vks_upright_size(frame);
    return vks_tracker_create(&follower->tracker_desc, &follower->tracker, error);
}

static vks_status start_frame(vks_follower *follower, const void *pixels, vks_error *error) {
    VKS_TRY(vks_start_clues(&follower->clues, pixels, vks_tracker_get_points(follower->tracker),
                            follower->searched, error));
    return follower->searched
               ? vks_detector_submit(follower->detector, &follower->frame, pixels, error)
               : VKS_OK;
}

vks_status vks_follower_submit(vks_follower *follower, const vks_frame *frame, const void *pixels,
                               vks_error *error) {
    VKS_REQUIRE(error, follower);
    VKS_REQUIRE(error, frame);
    VKS_REQUIRE(error, pixels);
    if (follower->in_flight)
        return VKS_INVALID(error, "a frame is waiting; call vks_follower_collect first");
    const bool continues = follower->tracker && vks_same_frame(frame, &follower->frame);
    if (!continues)
        VKS_TRY(begin_anew(follower, frame, error));
    follower->searched = !continues || follower->frame_count % follower->every == 0;
    const vks_status status = start_frame(follower, pixels, error);
    if (status != VKS_OK) {
        end_tracks(follower);
        return status;
    }
    follower->frame_count++;
    follower->in_flight = true;
    return VKS_OK;
}

static vks_status finish_frame(vks_follower *follower, vks_error *error) {
    const vks_detections *found = NULL;
    if (follower->searched)
        VKS_TRY(vks_detector_collect(follower->detector, &found, error));
    const vks_box_list *boxes = found ? found->list : NULL;
    vks_clues clues;
    VKS_TRY(vks_finish_clues(&follower->clues, boxes, &clues, error));
    VKS_TRY(vks_tracker_step(follower->tracker, clues.moved, clues.flows, boxes, clues.signatures,
                             error));
    const vks_track_list *list = vks_tracker_get_tracks(follower->tracker);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_track *track = &vks_tracks(list)[i];
        follower->tracks[i] = (vks_timed_track){.box = track->box,
                                                .id = track->id + follower->earlier_ids,
                                                .detections = track->detections,
                                                .x = (float)track->box.x,
                                                .y = (float)track->box.y,
                                                .width = (float)track->box.width,
                                                .height = (float)track->box.height};
        follower->last_id = vks_max(follower->last_id, follower->tracks[i].id);
    }
    follower->tracking = (vks_tracking){.struct_size = sizeof follower->tracking,
                                        .tracks = follower->tracks,
                                        .count = list->count,
                                        .frame_size = follower->tracker_desc.frame_size,
                                        .truncated = list->truncated,
                                        .detections = found};
    return VKS_OK;
}

vks_status vks_follower_collect(vks_follower *follower, const vks_tracking **tracking,
                                vks_error *error) {
    VKS_REQUIRE(error, follower);
    VKS_REQUIRE(error, tracking);
    if (!follower->in_flight)
        return VKS_INVALID(error, "no frame is waiting; call vks_follower_submit first");
    follower->in_flight = false;
    const vks_status status = finish_frame(follower, error);
    if (status == VKS_OK)
        *tracking = &follower->tracking;
    else
        end_tracks(follower);
    return status;
}

vks_status vks_follower_run(vks_follower *follower, const vks_frame *frame, const void *pixels,
                            const vks_tracking **tracking, vks_error *error) {
    VKS_REQUIRE(error, tracking);
    VKS_TRY(vks_follower_submit(follower, frame, pixels, error));
    return vks_follower_collect(follower, tracking, error);
}

void vks_follower_destroy(vks_follower *follower) {
    if (!follower)
        return;
    end_tracks(follower);
    vks_detector_destroy(follower->detector);
    free(follower);
}
