/* The follower: a detector, a tracker, and the jobs that give the tracker its clues. */
#include <vksight/follower.h>

#include "base/desc_types.h"
#include "tasks/cuts.h"
#include "tasks/detector.h"
#include "tasks/pursuit.h"
#include "tasks/search.h"
#include "track/clock.h"

#include <math.h>
#include <stdlib.h>

/* Small frames are enlarged up to this many pixels, which bounds the cost. */
static const double enlarged_pixels = 1920.0 * 1080, most_enlargement = 2;

/* Twice a search's own default, since the weak boxes of a crowd need a place too. */
enum { PROPOSALS = 256 };
/* The tracker that counts frames bridges this many by flow. */
enum { COUNTING_EVERY = 5 };

struct vks_follower {
    uint32_t every;
    vks_detector *detector;
    int32_t enlarged_box; /* The box's height if small frames are to be enlarged, or else 0. */
    int32_t max_height;

    vks_frame frame; /* The kind that the clue jobs serve, if there are any. */
    vks_clue_jobs clues;
    vks_cut_finder cuts;
    vks_pursuit pursuit;

    bool in_scene; /* Otherwise the next frame begins one. */
    double time;
    uint64_t frame_count;
    bool in_flight, searched;
};

void vks_follower_defaults(vks_follower_desc *desc, size_t size) {
    const vks_follower_desc defaults = {0};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

/* That model misses the small people of a low resolution, and gives small false boxes. */
static int32_t people_box_height(const vks_hog_desc *search) {
    if (search->models[0] != vks_model_people() || search->models[1])
        return 0;
    const vks_model_desc *model = vks_model_get_desc(search->models[0]);
    return search->trim ? model->trim.height : model->window.height;
}

static vks_status open_counting(vks_follower *follower, const vks_tracker_desc *given,
                                const vks_hog_desc *search, vks_error *error) {
    vks_tracker_desc desc;
    VKS_TRY(vks_read_desc(&(vks_desc_type)VKS_TRACKER_DESC_TYPE, given, &desc, error));
    if (desc.sure_height == 0)
        desc.sure_height = people_box_height(search);
    return vks_open_counting_pursuit(&follower->pursuit, &desc, error);
}

static vks_status open_timed(vks_follower *follower, const vks_timed_tracker_desc *given,
                             vks_hog_desc *search, vks_error *error) {
    vks_timed_tracker_desc desc = vks_tracker_for_model(search, 0);
    if (given)
        VKS_TRY(vks_read_desc(&(vks_desc_type)VKS_TIMED_TRACKER_DESC_TYPE, given, &desc, error));
    VKS_TRY(vks_open_timed_pursuit(&follower->pursuit, &desc, search, error));
    if (search->max_proposals == 0)
        search->max_proposals = PROPOSALS;
    return VKS_OK;
}

static vks_status build(vks_follower *follower, const vks_follower_desc *given, vks_error *error) {
    static const vks_desc_type type = VKS_DESC_TYPE(vks_follower_desc, every);
    vks_follower_desc desc;
    VKS_TRY(vks_read_desc(&type, given, &desc, error));
    if (desc.tracker && desc.frame_tracker)
        return VKS_INVALID(error, "both tracker and frame_tracker are set; give one at most");
    const uint32_t usual_every = desc.frame_tracker ? COUNTING_EVERY : 1;
    follower->every = desc.every ? desc.every : usual_every;
    vks_detector_desc detector;
    vks_hog_desc search;
    VKS_TRY(vks_read_detector_desc(desc.detector, &detector, &search, error));
    search.drop_nested = false;
    if (search.model_range && search.min_height == 0 && search.scale > 1)
        follower->enlarged_box = people_box_height(&search);
    follower->max_height = search.max_height;
    VKS_TRY(desc.frame_tracker ? open_counting(follower, desc.frame_tracker, &search, error)
                               : open_timed(follower, desc.tracker, &search, error));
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

void vks_follower_cut(vks_follower *follower) {
    if (follower)
        follower->in_scene = false;
}

/* After a failure, the jobs may hold half a frame. */
static void give_up_scene(vks_follower *follower) {
    vks_free_clue_jobs(&follower->clues);
    follower->in_scene = false;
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
static vks_status change_layout(vks_follower *follower, const vks_frame *frame, vks_error *error) {
    vks_clue_jobs clues;
    const vks_status status = vks_create_clue_jobs(vks_detector_runner(follower->detector), frame,
                                                   follower->pursuit.needs, &clues, error);
    if (status != VKS_OK) {
        vks_free_clue_jobs(&clues);
        return status;
    }
    vks_free_clue_jobs(&follower->clues);
    follower->clues = clues;
    if (!follower->pursuit.timed || frame->rotation != follower->frame.rotation ||
        frame->mirror != follower->frame.mirror)
        follower->in_scene = false;
    follower->frame = *frame;
    if (follower->enlarged_box)
        vks_detector_set_min_height(follower->detector, enlarged_min_height(follower, frame));
    vks_resize_pursuit(&follower->pursuit, vks_upright_size(frame));
    return VKS_OK;
}

static vks_status start_frame(vks_follower *follower, const void *pixels, vks_error *error) {
    const vks_frame *frame = &follower->frame;
    vks_frame_layout layout;
    VKS_TRY(vks_lay_out_frame(frame, &layout, error));
    const bool begins =
        vks_find_cut(&follower->cuts, frame, &layout, pixels) || !follower->in_scene;
    if (begins)
        VKS_TRY(
            vks_begin_scene(&follower->pursuit, follower->time, vks_upright_size(frame), error));
    follower->in_scene = true;
    follower->searched = begins || follower->frame_count % follower->every == 0;
    VKS_TRY(vks_start_clues(&follower->clues, pixels, vks_pursuit_points(&follower->pursuit),
                            follower->searched, error));
    return follower->searched ? vks_detector_submit(follower->detector, frame, pixels, error)
                              : VKS_OK;
}

vks_status vks_follower_submit(vks_follower *follower, double time, const vks_frame *frame,
                               const void *pixels, vks_error *error) {
    VKS_REQUIRE(error, follower);
    VKS_REQUIRE(error, frame);
    VKS_REQUIRE(error, pixels);
    if (follower->in_flight)
        return VKS_INVALID(error, "a frame is waiting; call vks_follower_collect first");
    VKS_TRY(vks_check_time(time, follower->in_scene ? follower->time : -INFINITY, error));
    if (!follower->clues.flow || !vks_same_frame(frame, &follower->frame))
        VKS_TRY(change_layout(follower, frame, error));
    follower->time = time;
    const vks_status status = start_frame(follower, pixels, error);
    if (status != VKS_OK) {
        give_up_scene(follower);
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
    VKS_TRY(vks_pursue(&follower->pursuit, follower->time, boxes, &clues, error));
    if (found && follower->pursuit.timed)
        vks_detector_drop_weak(follower->detector, follower->pursuit.scale.thresholds);
    follower->pursuit.tracking.detections = found;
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
        *tracking = &follower->pursuit.tracking;
    else
        give_up_scene(follower);
    return status;
}

vks_status vks_follower_run(vks_follower *follower, double time, const vks_frame *frame,
                            const void *pixels, const vks_tracking **tracking, vks_error *error) {
    VKS_REQUIRE(error, tracking);
    VKS_TRY(vks_follower_submit(follower, time, frame, pixels, error));
    return vks_follower_collect(follower, tracking, error);
}

void vks_follower_destroy(vks_follower *follower) {
    if (!follower)
        return;
    vks_free_clue_jobs(&follower->clues);
    vks_close_pursuit(&follower->pursuit);
    vks_detector_destroy(follower->detector);
    free(follower);
}
