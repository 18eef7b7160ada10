/* The life of tracks: which detection continues which, and when one begins and ends. */
#include "base/desc_types.h"
#include "base/numbers.h"
#include "track/assign.h"
#include "track/likeness.h"

#include <math.h>
#include <stdlib.h>

/* A detection that is nested with a target by more shows a part of it, or its surroundings. */
static const double duplicate_nesting = 0.5;
/* In box heights. What moves this far is no scenery. */
static const double sure_travel = 0.5;
/* The frames of doubt that a missed target is allowed: fewer once flow has let go of it. */
enum { MOST_DOUBT = 10, MOST_DOUBT_ADRIFT = 5 };

/* What a search found. */
typedef struct findings {
    const vks_box *boxes;
    const uint8_t *signatures; /* Or NULL. */
    uint32_t count;
} findings;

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
    const vks_tracker_desc defaults = {.max_tracks = 256,
                                       .min_overlap = 0.2F,
                                       .min_detections = 2,
                                       .sure_score = 1.5F,
                                       .max_unseen = 60};
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status read_desc(const vks_tracker_desc *given, vks_tracker_desc *desc,
                            vks_error *error) {
    VKS_TRY(vks_read_desc(&(vks_desc_type)VKS_TRACKER_DESC_TYPE, given, desc, error));
    VKS_TRY(vks_check_size("frame_size", desc->frame_size, 1, INT32_MAX, error));
    VKS_TRY(vks_check_range("max_tracks", desc->max_tracks, 1, VKS_TRACKER_MAX_TRACKS, error));
    VKS_TRY(vks_check_between("min_overlap", desc->min_overlap, 0, 1, error));
    VKS_TRY(vks_check_range("sure_height", desc->sure_height, 0, INT32_MAX, error));
    VKS_TRY(vks_check_between("sure_score", desc->sure_score, -INFINITY, INFINITY, error));
    return vks_check_range("min_detections", desc->min_detections, 1, UINT32_MAX, error);
}

vks_status vks_tracker_create(const vks_tracker_desc *desc, vks_tracker **tracker,
                              vks_error *error) {
    VKS_REQUIRE(error, tracker);
    *tracker = NULL;
    VKS_REQUIRE(error, desc);
    vks_tracker_desc whole;
    VKS_TRY(read_desc(desc, &whole, error));
    desc = &whole;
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

static const uint8_t *signature_of(const findings *found, size_t index) {
    return found->signatures ? found->signatures + index * VKS_SIGNATURE_SIZE : NULL;
}

/* Leaves each detection's target, if it has one, in the assignment's row_of. */
static void pair_up(vks_tracker *tracker, const findings *found) {
    const uint32_t count = found->count;
    vks_assignment *pairs = &tracker->assignment;
    pairs->rows = tracker->count;
    pairs->columns = vks_max(tracker->count, count);
    memset(pairs->gains, 0, sizeof(float) * pairs->rows * pairs->columns);
    for (size_t column = 0; column < count; column++) {
        const vks_target seen = vks_target_of(&found->boxes[column]);
        for (size_t row = 0; row < pairs->rows; row++)
            pairs->gains[row * pairs->columns + column] =
                (float)vks_likeness(&tracker->targets[row], &seen, signature_of(found, column),
                                    tracker->desc.min_overlap);
    }
    vks_assign(pairs);
    for (size_t column = 0; column < count; column++) {
        const size_t row = pairs->row_of[column];
        if (row != VKS_UNASSIGNED && pairs->gains[row * pairs->columns + column] <= 0)
            pairs->row_of[column] = VKS_UNASSIGNED;
    }
}

/* A detector misses what the edge cuts, and whoever it finds there next is a newcomer. */
static bool has_left(const vks_tracker *tracker, const vks_target *target) {
    const vks_size frame = tracker->desc.frame_size;
    const vks_vector at = target->centre, velocity = target->velocity;
    const double margin = fmin(target->size.x, target->size.y) / 2;
    const int across = (at.x > frame.width - margin) - (at.x < margin);
    const int down = (at.y > frame.height - margin) - (at.y < margin);
    const bool outwards = across * velocity.x > 0 || down * velocity.y > 0;
    return !vks_is_inside(at, frame) || (target->misses && outwards) ||
           (target->lost && (across || down));
}

static void end_tracks(vks_tracker *tracker, bool searched, bool has_flow) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tracker->count; i++) {
        vks_target *target = &tracker->targets[i];
        target->misses += searched && target->track.unseen;
        const uint32_t most_doubt = has_flow && target->coasted ? MOST_DOUBT_ADRIFT : MOST_DOUBT;
        target->lost |= target->misses && target->doubt > most_doubt;
        const bool given_up = target->misses > target->track.detections ||
                              (searched && target->track.unseen > tracker->desc.max_unseen);
        if (!given_up && !has_left(tracker, target))
            tracker->targets[kept++] = *target;
    }
    tracker->count = kept;
}

static void continue_tracks(vks_tracker *tracker, const findings *found) {
    pair_up(tracker, found);
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t owner = tracker->assignment.row_of[i];
        if (owner == VKS_UNASSIGNED)
            continue;
        vks_correct_target(&tracker->targets[owner], &found->boxes[i]);
        vks_learn_signature(&tracker->targets[owner], signature_of(found, i));
    }
}

/* A weak box that has no id yet does not keep out a better one. */
static bool is_duplicate(const vks_tracker *tracker, const vks_target *seen) {
    for (const vks_target *other = tracker->targets; other < tracker->targets + tracker->count;
         other++)
        if (other != seen && !other->misses &&
            vks_target_nesting(other, seen) > duplicate_nesting &&
            (other->track.id || other->track.box.score >= seen->track.box.score))
            return true;
    return false;
}

/* Returns how many there was no room for. */
static uint32_t begin_tracks(vks_tracker *tracker, const findings *found) {
    uint32_t left_out = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        vks_target seen = vks_target_of(&found->boxes[i]);
        if (tracker->assignment.row_of[i] != VKS_UNASSIGNED ||
            !vks_is_inside(seen.centre, tracker->desc.frame_size) || !found->boxes[i].width ||
            !found->boxes[i].height || is_duplicate(tracker, &seen))
            continue;
        vks_learn_signature(&seen, signature_of(found, i));
        if (tracker->count < tracker->desc.max_tracks)
            tracker->targets[tracker->count++] = seen;
        else
            left_out++;
    }
    return left_out;
}

static void give_ids(vks_tracker *tracker) {
    const uint32_t least_detections = tracker->has_searched ? tracker->desc.min_detections : 1;
    for (uint32_t i = 0; i < tracker->count; i++) {
        vks_target *target = &tracker->targets[i];
        const vks_box *box = &target->track.box;
        target->sure |= box->height >= tracker->desc.sure_height ||
                        box->score >= tracker->desc.sure_score ||
                        hypot(target->travel.x, target->travel.y) > sure_travel * target->size.y;
        if (!target->track.id && target->sure && target->track.detections >= least_detections &&
            !is_duplicate(tracker, target))
            target->track.id = ++tracker->last_id;
    }
}

static void write_lists(vks_tracker *tracker) {
    const vks_size frame = tracker->desc.frame_size;
    vks_track *tracks = (vks_track *)(tracker->tracks + 1);
    vks_keypoint *points = (vks_keypoint *)(tracker->points + 1);
    uint32_t listed = 0;
    for (size_t i = 0; i < tracker->count; i++) {
        vks_target *target = &tracker->targets[i];
        vks_place_box((vks_shape){target->centre, target->size}, frame, &target->track.box);
        vks_target_points(target, points + i * VKS_TRACKER_POINTS);
        if (target->track.id && !target->lost)
            tracks[listed++] = target->track;
    }
    *tracker->tracks =
        (vks_track_list){listed, listed + tracker->left_out, tracker->left_out > 0, 0};
    tracker->points->count = tracker->points->found = tracker->count * VKS_TRACKER_POINTS;
}

static vks_status check_step(const vks_tracker *tracker, const vks_keypoint_list *moved,
                             const vks_flow_list *flows, const vks_box_list *detections,
                             const vks_descriptor_list *signatures, vks_error *error) {
    if (!moved != !flows)
        return VKS_INVALID(error, "one of moved and flows is NULL; give both or neither");
    const uint32_t points = tracker->points->count;
    if (moved && (moved->count != points || flows->count != points))
        return VKS_INVALID(error, "moved has %u records and flows %u; the tracker has %u points",
                           moved->count, flows->count, points);
    if (signatures && !detections)
        return VKS_INVALID(error, "there are signatures, but detections is NULL");
    if (signatures && (signatures->count > detections->count ||
                       signatures->count < vks_min(detections->count, tracker->desc.max_tracks)))
        return VKS_INVALID(error, "there are %u signatures for %u detections", signatures->count,
                           detections->count);
    return detections ? vks_check_boxes(vks_boxes(detections), detections->count, error) : VKS_OK;
}

vks_status vks_tracker_step(vks_tracker *tracker, const vks_keypoint_list *moved,
                            const vks_flow_list *flows, const vks_box_list *detections,
                            const vks_descriptor_list *signatures, vks_error *error) {
    VKS_REQUIRE(error, tracker);
    VKS_TRY(check_step(tracker, moved, flows, detections, signatures, error));
    vks_move_targets(tracker->targets, tracker->count, moved ? vks_keypoints(moved) : NULL,
                     flows ? vks_flows(flows) : NULL);
    findings found = {.signatures = signatures ? vks_descriptors(signatures) : NULL};
    if (detections) {
        found.boxes = vks_boxes(detections);
        found.count = vks_min(detections->count, tracker->desc.max_tracks);
        continue_tracks(tracker, &found);
    }
    end_tracks(tracker, detections != NULL, moved != NULL);
    if (detections)
        tracker->left_out = detections->count - found.count + begin_tracks(tracker, &found);
    give_ids(tracker);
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
