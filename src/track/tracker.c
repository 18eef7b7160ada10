/* The life of tracks: which detection continues which, and when one begins and ends. */
#include "base/error.h"
#include "base/numbers.h"
#include "track/assign.h"
#include "track/motion.h"

#include <math.h>
#include <stdlib.h>

/* A detection that overlaps a target by more than the first begins no track. By more than the
 * second, it is a poor guide for any other target. */
static const double duplicate_overlap = 0.5, crowded_overlap = 0.1;
/* Small, so that nearness pairs only those that overlap leaves over. */
static const double nearness_weight = 0.001;

struct vks_tracker {
    vks_tracker_desc desc;
    vks_target *targets;
    uint32_t count, last_id;
    uint32_t left_out; /* Of the last detections. */
    bool has_searched;
    vks_track_list *tracks;
    vks_keypoint_list *points;
    vks_assignment assignment; /* Targets are rows, and detections columns. */
};

void vks_tracker_defaults(vks_tracker_desc *desc, size_t size) {
    const vks_tracker_desc defaults = {
        .max_tracks = 256, .min_overlap = 0.2F, .min_detections = 2, .max_unseen = 30};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status check_desc(const vks_tracker_desc *desc, vks_error *error) {
    VKS_REQUIRE(error, desc);
    VKS_TRY(vks_check_desc(desc, sizeof *desc, "vks_tracker_desc", error));
    VKS_TRY(vks_check_size("frame_size", desc->frame_size, 1, INT32_MAX, error));
    VKS_TRY(vks_check_range("max_tracks", desc->max_tracks, 1, VKS_TRACKER_MAX_TRACKS, error));
    VKS_TRY(vks_check_between("min_overlap", desc->min_overlap, 0, 1, error));
    return vks_check_range("min_detections", desc->min_detections, 1, UINT32_MAX, error);
}

vks_status vks_tracker_create(const vks_tracker_desc *desc, vks_tracker **tracker,
                              vks_error *error) {
    VKS_REQUIRE(error, tracker);
    *tracker = NULL;
    VKS_TRY(check_desc(desc, error));
    const size_t room = desc->max_tracks;
    vks_tracker *made = calloc(1, sizeof *made);
    if (made) {
        made->desc = *desc;
        made->targets = calloc(room, sizeof *made->targets);
        made->tracks = calloc(1, sizeof *made->tracks + room * sizeof(vks_track));
        made->points =
            calloc(1, sizeof *made->points + room * VKS_TRACKER_POINTS * sizeof(vks_keypoint));
        made->assignment.gains = calloc(room * room, sizeof(float));
    }
    if (!made || !made->targets || !made->tracks || !made->points || !made->assignment.gains) {
        vks_tracker_destroy(made);
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory for a tracker");
    }
    *tracker = made;
    return VKS_OK;
}

/* Whether a target other than `own` overlaps `seen` by more than `limit`. */
static bool meets_another(const vks_tracker *tracker, const vks_target *seen, uint32_t own,
                          double limit) {
    for (uint32_t i = 0; i < tracker->count; i++)
        if (i != own && vks_target_overlap(&tracker->targets[i], seen) > limit)
            return true;
    return false;
}

/* Leaves each detection's target, if it has one, in the assignment's row_of. */
static void pair_up(vks_tracker *tracker, const vks_box *boxes, uint32_t count) {
    vks_assignment *pairs = &tracker->assignment;
    pairs->rows = tracker->count;
    pairs->columns = vks_max(tracker->count, count);
    memset(pairs->gains, 0, sizeof(float) * pairs->rows * pairs->columns);
    for (size_t column = 0; column < count; column++) {
        const vks_target seen = vks_target_of(&boxes[column]);
        for (size_t row = 0; row < pairs->rows; row++) {
            const vks_target *target = &tracker->targets[row];
            const double overlap = vks_target_overlap(target, &seen);
            pairs->gains[row * pairs->columns + column] =
                (float)((overlap >= tracker->desc.min_overlap ? overlap : 0) +
                        nearness_weight * vks_target_nearness(target, &seen));
        }
    }
    vks_assign(pairs);
    for (size_t column = 0; column < count; column++) {
        const size_t row = pairs->row_of[column];
        if (row != VKS_UNASSIGNED && pairs->gains[row * pairs->columns + column] <= 0)
            pairs->row_of[column] = VKS_UNASSIGNED;
    }
}

static bool is_inside(const vks_tracker *tracker, vks_vector point) {
    const vks_size frame = tracker->desc.frame_size;
    return point.x >= 0 && point.x <= frame.width && point.y >= 0 && point.y <= frame.height;
}

static void end_tracks(vks_tracker *tracker, bool searched) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tracker->count; i++) {
        vks_target *target = &tracker->targets[i];
        target->misses += searched && target->track.unseen;
        const bool given_up = target->misses > target->track.detections ||
                              (searched && target->track.unseen > tracker->desc.max_unseen);
        if (is_inside(tracker, target->centre) && !given_up)
            tracker->targets[kept++] = *target;
    }
    tracker->count = kept;
}

static void take_detections(vks_tracker *tracker, const vks_box_list *detections) {
    const vks_box *boxes = vks_boxes(detections);
    const uint32_t count = vks_min(detections->count, tracker->desc.max_tracks);
    const uint32_t *owners = tracker->assignment.row_of;
    pair_up(tracker, boxes, count);
    for (uint32_t i = 0; i < count; i++) {
        const vks_target seen = vks_target_of(&boxes[i]);
        if (owners[i] != VKS_UNASSIGNED)
            vks_correct_target(&tracker->targets[owners[i]], &boxes[i],
                               meets_another(tracker, &seen, owners[i], crowded_overlap));
    }
    end_tracks(tracker, true);
    tracker->left_out = detections->count - count;
    for (uint32_t i = 0; i < count; i++) {
        const vks_target seen = vks_target_of(&boxes[i]);
        if (owners[i] != VKS_UNASSIGNED || !is_inside(tracker, seen.centre) || !boxes[i].width ||
            !boxes[i].height || meets_another(tracker, &seen, VKS_UNASSIGNED, duplicate_overlap))
            continue;
        if (tracker->count < tracker->desc.max_tracks)
            tracker->targets[tracker->count++] = seen;
        else
            tracker->left_out++;
    }
}

/* Leaves at least one pixel. */
static void clip(double centre, double size, int32_t limit, int32_t *start, int32_t *length) {
    *start = (int32_t)fmin(fmax(round(centre - size / 2), 0), limit - 1);
    *length = (int32_t)fmin(fmax(round(centre + size / 2), *start + 1), limit) - *start;
}

static void write_lists(vks_tracker *tracker) {
    const vks_size frame = tracker->desc.frame_size;
    vks_track *tracks = (vks_track *)(tracker->tracks + 1);
    vks_keypoint *points = (vks_keypoint *)(tracker->points + 1);
    const uint32_t least_detections = tracker->has_searched ? tracker->desc.min_detections : 1;
    uint32_t listed = 0;
    for (size_t i = 0; i < tracker->count; i++) {
        vks_target *target = &tracker->targets[i];
        vks_box *box = &target->track.box;
        clip(target->centre.x, target->size.x, frame.width, &box->x, &box->width);
        clip(target->centre.y, target->size.y, frame.height, &box->y, &box->height);
        vks_target_points(target, points + i * VKS_TRACKER_POINTS);
        if (!target->track.id && target->track.detections >= least_detections)
            target->track.id = ++tracker->last_id;
        if (target->track.id)
            tracks[listed++] = target->track;
    }
    *tracker->tracks =
        (vks_track_list){listed, listed + tracker->left_out, tracker->left_out > 0, 0};
    tracker->points->count = tracker->points->found = tracker->count * VKS_TRACKER_POINTS;
}

static vks_status check_step(const vks_tracker *tracker, const vks_keypoint_list *moved,
                             const vks_flow_list *flows, const vks_box_list *detections,
                             vks_error *error) {
    if (!moved != !flows)
        return VKS_INVALID(error, "one of moved and flows is NULL; give both or neither");
    const uint32_t points = tracker->points->count;
    if (moved && (moved->count != points || flows->count != points))
        return VKS_INVALID(error, "moved has %u records and flows %u; the tracker has %u points",
                           moved->count, flows->count, points);
    for (uint32_t i = 0; detections && i < detections->count; i++) {
        const vks_box *box = vks_boxes(detections) + i;
        if (box->width < 0 || box->height < 0)
            return VKS_INVALID(error, "detection %u is %dx%d; a side cannot be negative", i,
                               box->width, box->height);
    }
    return VKS_OK;
}

vks_status vks_tracker_step(vks_tracker *tracker, const vks_keypoint_list *moved,
                            const vks_flow_list *flows, const vks_box_list *detections,
                            vks_error *error) {
    VKS_REQUIRE(error, tracker);
    VKS_TRY(check_step(tracker, moved, flows, detections, error));
    vks_move_targets(tracker->targets, tracker->count, moved ? vks_keypoints(moved) : NULL,
                     flows ? vks_flows(flows) : NULL);
    if (detections)
        take_detections(tracker, detections);
    else
        end_tracks(tracker, false);
    write_lists(tracker);
    tracker->has_searched |= detections != NULL;
    return VKS_OK;
}

const vks_track_list *vks_tracker_get_tracks(const vks_tracker *tracker) {
    return tracker ? tracker->tracks : NULL;
}

const vks_keypoint_list *vks_tracker_get_points(const vks_tracker *tracker) {
    return tracker ? tracker->points : NULL;
}

void vks_tracker_destroy(vks_tracker *tracker) {
    if (!tracker)
        return;
    free(tracker->targets);
    free(tracker->tracks);
    free(tracker->points);
    free(tracker->assignment.gains);
    free(tracker);
}
