#include "tasks/pursuit.h"

#include "base/error.h"
#include "base/numbers.h"

/* Smaller than the default, to see less of the background around a distant person. */
enum { OBJECT_WINDOW = 11, OBJECT_LEVELS = 4 };
/* Each level doubles the fastest pan that is followed. */
enum { BACKGROUND_WINDOW = 15, BACKGROUND_LEVELS = 6 };

vks_status vks_open_timed_pursuit(vks_pursuit *pursuit, const vks_timed_tracker_desc *desc,
                                  vks_hog_desc *search, vks_error *error) {
    pursuit->needs = (vks_clue_needs){VKS_BACKGROUND_POINTS, BACKGROUND_WINDOW, BACKGROUND_LEVELS,
                                      VKS_TRACKER_MAX_TRACKS};
    VKS_TRY(vks_timed_tracker_create(desc, &pursuit->timed, error));
    return vks_admit_weak_boxes(desc, search, &pursuit->scale, error);
}

/* The first tracker only checks the description, since the frames' size is not known yet. */
vks_status vks_open_counting_pursuit(vks_pursuit *pursuit, const vks_tracker_desc *desc,
                                     vks_error *error) {
    pursuit->needs = (vks_clue_needs){desc->max_tracks * VKS_TRACKER_POINTS, OBJECT_WINDOW,
                                      OBJECT_LEVELS, desc->max_tracks};
    pursuit->counting_desc = *desc;
    return vks_begin_scene(pursuit, 0, (vks_size){1, 1}, error);
}

void vks_resize_pursuit(vks_pursuit *pursuit, vks_size frame_size) {
    pursuit->frame_size = frame_size;
    pursuit->background.list = (vks_keypoint_list){0};
}

vks_status vks_begin_scene(vks_pursuit *pursuit, double time, vks_size frame_size,
                           vks_error *error) {
    vks_resize_pursuit(pursuit, frame_size);
    if (pursuit->timed)
        return vks_timed_tracker_cut(pursuit->timed, time, error);
    vks_tracker_destroy(pursuit->counting);
    pursuit->earlier_ids = pursuit->last_id;
    pursuit->counting_desc.frame_size = frame_size;
    return vks_tracker_create(&pursuit->counting_desc, &pursuit->counting, error);
}

const vks_keypoint_list *vks_pursuit_points(const vks_pursuit *pursuit) {
    return pursuit->timed ? &pursuit->background.list : vks_tracker_get_points(pursuit->counting);
}

static vks_status update_timed(vks_pursuit *pursuit, double time, const vks_box_list *boxes,
                               const vks_clues *clues, vks_error *error) {
    const uint32_t count = vks_min(boxes->count, VKS_TRACKER_MAX_TRACKS);
    for (uint32_t i = 0; i < count; i++)
        pursuit->scaled[i] = vks_box_for_tracker(&pursuit->scale, vks_boxes(boxes)[i]);
    pursuit->left_out_boxes = count < boxes->count;
    return vks_timed_tracker_update(pursuit->timed, time, pursuit->frame_size, pursuit->scaled,
                                    count, vks_descriptors(clues->signatures), error);
}

static void take_timed_tracks(vks_pursuit *pursuit, const vks_tracking *tracking) {
    vks_copy_tracks(&pursuit->scale, tracking, pursuit->tracks);
    pursuit->tracking = *tracking;
    pursuit->tracking.tracks = pursuit->tracks;
    pursuit->tracking.truncated |= pursuit->left_out_boxes;
}

static vks_status pursue_timed(vks_pursuit *pursuit, double time, const vks_box_list *boxes,
                               const vks_clues *clues, vks_error *error) {
    const vks_size size = pursuit->frame_size;
    vks_camera_move move;
    if (vks_fit_camera(&pursuit->background, vks_keypoints(clues->moved), vks_flows(clues->flows),
                       size, &move))
        VKS_TRY(vks_timed_tracker_move_camera(pursuit->timed, time, move.right, move.down,
                                              move.zoom, error));
    if (boxes)
        VKS_TRY(update_timed(pursuit, time, boxes, clues, error));
    const vks_tracking *tracking = NULL;
    VKS_TRY(vks_timed_tracker_predict(pursuit->timed, time, size, &tracking, error));
    take_timed_tracks(pursuit, tracking);
    vks_pick_background(tracking, &pursuit->background);
    return VKS_OK;
}

static vks_status pursue_counting(vks_pursuit *pursuit, const vks_box_list *boxes,
                                  const vks_clues *clues, vks_error *error) {
    VKS_TRY(vks_tracker_step(pursuit->counting, clues->moved, clues->flows, boxes,
                             clues->signatures, error));
    const vks_track_list *list = vks_tracker_get_tracks(pursuit->counting);
    for (uint32_t i = 0; i < list->count; i++) {
        const vks_track *track = &vks_tracks(list)[i];
        pursuit->tracks[i] = (vks_timed_track){.box = track->box,
                                               .id = track->id + pursuit->earlier_ids,
                                               .detections = track->detections,
                                               .x = (float)track->box.x,
                                               .y = (float)track->box.y,
                                               .width = (float)track->box.width,
                                               .height = (float)track->box.height};
        pursuit->last_id = vks_max(pursuit->last_id, pursuit->tracks[i].id);
    }
    pursuit->tracking = (vks_tracking){.struct_size = sizeof pursuit->tracking,
                                       .tracks = pursuit->tracks,
                                       .count = list->count,
                                       .frame_size = pursuit->frame_size,
                                       .truncated = list->truncated};
    return VKS_OK;
}

vks_status vks_pursue(vks_pursuit *pursuit, double time, const vks_box_list *boxes,
                      const vks_clues *clues, vks_error *error) {
    return pursuit->timed ? pursue_timed(pursuit, time, boxes, clues, error)
                          : pursue_counting(pursuit, boxes, clues, error);
}

void vks_close_pursuit(vks_pursuit *pursuit) {
    vks_timed_tracker_destroy(pursuit->timed);
    vks_tracker_destroy(pursuit->counting);
}
