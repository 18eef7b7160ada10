/* The timed tracker's public calls: its clock, its changes of size, and what it shows. */
#include "base/desc_types.h"
#include "base/numbers.h"
#include "track/clock.h"
#include "track/timed/camera.h"
#include "track/timed/life.h"
#include "track/timed/memory.h"

#include <float.h>
#include <stdlib.h>

/* A model's threshold suits one picture. A track may begin this far below a refiner's, because such
 * a box is listed only if it is seen again. More finds people sooner, and false boxes too. */
static const float refiner_leniency = 0.75F;
/* A late correction is spread over this many seconds. More is smoother, and lags. */
static const double blend_seconds = 0.08;
/* Bounds on a sighting's strength, so that no single score outweighs all else. */
static const double least_strength = -1;
static const double most_strength = 1.5;
/* A day. It keeps the filters' variances finite. */
static const double longest_unseen = 86400;

/* How the background moves, for each second, in shares of the frame. */
typedef struct camera_pace {
    vks_vector shift;
    double growth;
} camera_pace;

struct vks_timed_tracker {
    vks_scene scene;
    vks_pairing pairing;
    double searched;    /* The time of the last search. */
    double camera_time; /* That of the camera's last move. */
    camera_pace pace;
    bool awaits_scene; /* No picture has come since a cut. */

    double shown; /* The time that was last asked for. */
    double blend_start;
    vks_tracking tracking;
    vks_timed_track *tracks;
    vks_object objects[]; /* The tracks and the pairing's gains follow them. */
};

void vks_timed_tracker_defaults(vks_timed_tracker_desc *desc, size_t size, const vks_model *model) {
    vks_timed_tracker_desc defaults = {.max_tracks = 256,
                                       .threshold = 0.5F,
                                       .weak_margin = 0.4F,
                                       .sure_margin = 0.3F,
                                       .max_unseen = 3};
    if (model) {
        const vks_model_desc *fields = vks_model_get_desc(model);
        defaults.threshold = fields->threshold - (fields->refiner ? refiner_leniency : 0);
        defaults.weak_margin = fields->refiner ? 3 : 0.5F;
        defaults.sure_margin = fields->refiner ? 2 : 1;
    }
    vks_write_desc(desc, size, &defaults, sizeof defaults);
}

static vks_status read_desc(const vks_timed_tracker_desc *given, vks_timed_tracker_desc *desc,
                            vks_error *error) {
    VKS_TRY(vks_read_desc(&(vks_desc_type)VKS_TIMED_TRACKER_DESC_TYPE, given, desc, error));
    VKS_TRY(vks_check_range("max_tracks", desc->max_tracks, 1, VKS_TRACKER_MAX_TRACKS, error));
    VKS_TRY(vks_check_between("threshold", desc->threshold, -FLT_MAX, FLT_MAX, error));
    VKS_TRY(vks_check_between("weak_margin", desc->weak_margin, 0, FLT_MAX, error));
    VKS_TRY(vks_check_between("sure_margin", desc->sure_margin, FLT_MIN, FLT_MAX, error));
    return vks_check_between("max_unseen", desc->max_unseen, 0, longest_unseen, error);
}

static void begin_scene(vks_timed_tracker *tracker, double time) {
    tracker->scene.object_count = 0;
    tracker->scene.truncated = false;
    tracker->scene.unrest = 1;
    tracker->scene.time = time;
    tracker->searched = tracker->camera_time = tracker->shown = -DBL_MAX;
    tracker->pace = (camera_pace){0};
    tracker->awaits_scene = true;
}

vks_status vks_measure_timed_tracker(const vks_timed_tracker_desc *given,
                                     vks_timed_tracker_desc *desc, size_t *size, vks_error *error) {
    VKS_TRY(read_desc(given, desc, error));
    const size_t each =
        sizeof(vks_object) + sizeof(vks_timed_track) + VKS_TRACKER_MAX_TRACKS * sizeof(float);
    *size = sizeof(vks_timed_tracker) + desc->max_tracks * each;
    return VKS_OK;
}

void vks_start_timed_tracker(vks_timed_tracker *tracker, const vks_timed_tracker_desc *desc) {
    tracker->scene.objects = tracker->objects;
    tracker->tracks = (vks_timed_track *)(tracker->objects + desc->max_tracks);
    tracker->pairing.assignment.gains = (float *)(tracker->tracks + desc->max_tracks);
    tracker->scene.desc = *desc;
    tracker->scene.frame = (vks_size){1, 1};
    begin_scene(tracker, -DBL_MAX);
}

vks_status vks_timed_tracker_create(const vks_timed_tracker_desc *desc, vks_timed_tracker **tracker,
                                    vks_error *error) {
    VKS_REQUIRE(error, tracker);
    *tracker = NULL;
    VKS_REQUIRE(error, desc);
    vks_timed_tracker_desc whole;
    size_t size = 0;
    VKS_TRY(vks_measure_timed_tracker(desc, &whole, &size, error));
    *tracker = calloc(1, size);
    if (!*tracker)
        return VKS_FAIL(error, VKS_OUT_OF_MEMORY, "out of host memory for a tracker");
    vks_start_timed_tracker(*tracker, &whole);
    return VKS_OK;
}

vks_status vks_timed_tracker_cut(vks_timed_tracker *tracker, double time, vks_error *error) {
    VKS_REQUIRE(error, tracker);
    VKS_TRY(vks_check_time(time, -INFINITY, error));
    begin_scene(tracker, time);
    return VKS_OK;
}

static vks_status check_picture_time(const vks_timed_tracker *tracker, double time,
                                     vks_error *error) {
    return vks_check_time(time, tracker->awaits_scene ? -INFINITY : tracker->scene.time, error);
}

static void advance(vks_timed_tracker *tracker, double time) {
    vks_scene *scene = &tracker->scene;
    vks_end_objects(scene, time);
    for (uint32_t i = 0; i < scene->object_count; i++)
        vks_advance_filter(&scene->objects[i].filter, time - scene->time, scene->unrest);
    scene->time = time;
    tracker->awaits_scene = false;
}

static vks_vector background_velocity(const vks_timed_tracker *tracker, vks_vector at) {
    const vks_size frame = tracker->scene.frame;
    const camera_pace pace = tracker->pace;
    return (vks_vector){pace.shift.x * frame.width + pace.growth * (at.x - frame.width / 2.0),
                        pace.shift.y * frame.height + pace.growth * (at.y - frame.height / 2.0)};
}

/* While the camera's motion is unknown, it is a part of each object's own speed. `share` is 1 to
 * put it there, and -1 to take it out. An object that was seen only once has no speed yet. */
static void share_camera_pace(vks_timed_tracker *tracker, double share) {
    for (uint32_t i = 0; i < tracker->scene.object_count; i++) {
        vks_filter *filter = &tracker->scene.objects[i].filter;
        if (share < 0 && tracker->scene.objects[i].detections == 1)
            continue;
        const vks_vector velocity =
            background_velocity(tracker, (vks_vector){filter->x.place, filter->y.place});
        filter->x.speed += share * velocity.x;
        filter->y.speed += share * velocity.y;
    }
}

static vks_shape add_shapes(vks_shape a, vks_shape b, double factor) {
    return (vks_shape){{a.centre.x + factor * b.centre.x, a.centre.y + factor * b.centre.y},
                       {a.size.x + factor * b.size.x, a.size.y + factor * b.size.y}};
}

static vks_shape believed_shape(const vks_timed_tracker *tracker, const vks_object *object,
                                double time) {
    const double longest = tracker->scene.desc.max_unseen;
    const double seconds = vks_clamp(time - tracker->scene.time, -longest, longest);
    const vks_shape shape = vks_filter_shape(&object->filter, seconds);
    return add_shapes(shape, (vks_shape){.centre = background_velocity(tracker, shape.centre)},
                      seconds);
}

static vks_shape shown_shape(const vks_timed_tracker *tracker, const vks_object *object,
                             double time) {
    const double done = (time - tracker->blend_start) / blend_seconds;
    return add_shapes(believed_shape(tracker, object, time), object->lag,
                      done >= 0 && done < 1 ? 1 - done : 0);
}

/* While a picture is applied, `lag` holds what was shown. It is 0 x 0 if nothing later than that
 * picture was. */
static void begin_blend(vks_timed_tracker *tracker, double time) {
    vks_object *objects = tracker->scene.objects;
    for (vks_object *object = objects; object < objects + tracker->scene.object_count; object++)
        object->lag = tracker->shown > time && vks_is_listed(object)
                          ? shown_shape(tracker, object, tracker->shown)
                          : (vks_shape){0};
}

static void end_blend(vks_timed_tracker *tracker) {
    vks_object *objects = tracker->scene.objects;
    for (vks_object *object = objects; object < objects + tracker->scene.object_count; object++)
        if (object->lag.size.y != 0)
            object->lag =
                add_shapes(object->lag, believed_shape(tracker, object, tracker->shown), -1);
    tracker->blend_start = tracker->shown;
}

vks_status vks_timed_tracker_move_camera(vks_timed_tracker *tracker, double time, double right,
                                         double down, double zoom, vks_error *error) {
    VKS_REQUIRE(error, tracker);
    VKS_TRY(check_picture_time(tracker, time, error));
    VKS_TRY(vks_check_between("right", right, -10, 10, error));
    VKS_TRY(vks_check_between("down", down, -10, 10, error));
    VKS_TRY(vks_check_between("zoom", zoom, 0.1, 10, error));
    vks_scene *scene = &tracker->scene;
    const double seconds = time - scene->time;
    if (seconds < 0)
        return VKS_OK;
    const bool knew_camera = tracker->camera_time == scene->time;
    begin_blend(tracker, time);
    advance(tracker, time);
    const vks_vector shift = {(right + (1 - zoom) / 2) * scene->frame.width,
                              (down + (1 - zoom) / 2) * scene->frame.height};
    for (uint32_t i = 0; i < scene->object_count; i++)
        vks_transform_filter(&scene->objects[i].filter, (vks_vector){zoom, zoom}, shift);
    if (seconds > 1e-6)
        tracker->pace = (camera_pace){{right / seconds, down / seconds}, (zoom - 1) / seconds};
    if (!knew_camera)
        share_camera_pace(tracker, -1);
    tracker->camera_time = time;
    end_blend(tracker);
    return VKS_OK;
}

static vks_vector scale_between(vks_size from, vks_size to) {
    return (vks_vector){(double)to.width / from.width, (double)to.height / from.height};
}

static vks_shape scale_shape(vks_shape shape, vks_vector scale) {
    return (vks_shape){{shape.centre.x * scale.x, shape.centre.y * scale.y},
                       {shape.size.x * scale.x, shape.size.y * scale.y}};
}

/* A window of another shape may show more of the scene instead of stretching it, so a place is then
 * uncertain by the difference. */
static void resize(vks_scene *scene, vks_size frame) {
    if (frame.width == scene->frame.width && frame.height == scene->frame.height)
        return;
    const vks_vector scale = scale_between(scene->frame, frame);
    for (uint32_t i = 0; i < scene->object_count; i++) {
        vks_filter *filter = &scene->objects[i].filter;
        const vks_vector doubt = {
            (filter->x.place - scene->frame.width / 2.0) * (scale.x - scale.y),
            (filter->y.place - scene->frame.height / 2.0) * (scale.x - scale.y)};
        vks_transform_filter(filter, scale, (vks_vector){0});
        vks_loosen_filter(filter, doubt, (vks_vector){0});
        scene->objects[i].lag = scale_shape(scene->objects[i].lag, scale);
    }
    scene->frame = frame;
}

static void take_sightings(vks_scene *scene, const vks_box *boxes, uint32_t count,
                           const uint8_t *signatures) {
    const vks_timed_tracker_desc *desc = &scene->desc;
    const float weakest = desc->threshold - desc->weak_margin;
    scene->truncated = count > VKS_TRACKER_MAX_TRACKS;
    scene->sighting_count = 0;
    for (size_t i = 0; i < vks_min(count, VKS_TRACKER_MAX_TRACKS); i++) {
        const vks_shape shape = vks_shape_of(&boxes[i]);
        if (boxes[i].score < weakest || !boxes[i].width || !boxes[i].height ||
            !vks_is_inside(shape.centre, scene->frame))
            continue;
        const double strength = ((double)boxes[i].score - desc->threshold) / desc->sure_margin;
        scene->shapes[scene->sighting_count] = shape;
        scene->sightings[scene->sighting_count++] =
            (vks_sighting){.box = &boxes[i],
                           .signature = signatures ? signatures + i * VKS_SIGNATURE_SIZE : NULL,
                           .strength = vks_clamp(strength, least_strength, most_strength)};
    }
    vks_index_shapes(&scene->nearby, scene->shapes, scene->sighting_count, scene->frame);
}

vks_status vks_timed_tracker_update(vks_timed_tracker *tracker, double time, vks_size frame_size,
                                    const vks_box *boxes, uint32_t count, const void *signatures,
                                    vks_error *error) {
    VKS_REQUIRE(error, tracker);
    if (count)
        VKS_REQUIRE(error, boxes);
    VKS_TRY(check_picture_time(tracker, time, error));
    VKS_TRY(vks_check_size("frame_size", frame_size, 1, INT32_MAX, error));
    VKS_TRY(vks_check_boxes(boxes, count, error));
    vks_scene *scene = &tracker->scene;
    if (time < scene->time)
        return VKS_OK;
    const bool knows_camera = tracker->camera_time == time;
    begin_blend(tracker, time);
    if (!knows_camera) {
        share_camera_pace(tracker, 1);
        tracker->pace = (camera_pace){0};
    }
    advance(tracker, time);
    resize(scene, frame_size);
    scene->is_new = tracker->searched == -DBL_MAX;
    scene->interval = time - tracker->searched;
    tracker->searched = time;
    take_sightings(scene, boxes, count, signatures);
    vks_pair_up(scene, &tracker->pairing);
    if (!knows_camera)
        vks_follow_camera(scene, &tracker->pairing);
    vks_apply_pairs(scene, &tracker->pairing);
    end_blend(tracker);
    return VKS_OK;
}

static vks_timed_track track_of(const vks_timed_tracker *tracker, const vks_object *object,
                                vks_shape shape, double time, vks_size frame) {
    const vks_vector scale = scale_between(tracker->scene.frame, frame);
    const vks_vector background = background_velocity(tracker, shape.centre);
    shape = scale_shape(shape, scale);
    vks_timed_track track = {
        .box = object->box,
        .id = object->id,
        .detections = object->detections,
        .x = (float)(shape.centre.x - shape.size.x / 2),
        .y = (float)(shape.centre.y - shape.size.y / 2),
        .width = (float)shape.size.x,
        .height = (float)shape.size.y,
        .velocity_x = (float)((object->filter.x.speed + background.x) * scale.x),
        .velocity_y = (float)((object->filter.y.speed + background.y) * scale.y),
        .unseen = (float)vks_greater(time - object->seen, 0)};
    vks_place_box(shape, frame, &track.box);
    return track;
}

vks_status vks_timed_tracker_predict(vks_timed_tracker *tracker, double time, vks_size frame_size,
                                     const vks_tracking **tracking, vks_error *error) {
    VKS_REQUIRE(error, tracker);
    VKS_REQUIRE(error, tracking);
    VKS_TRY(vks_check_time(time, -INFINITY, error));
    VKS_TRY(vks_check_size("frame_size", frame_size, 1, INT32_MAX, error));
    const vks_scene *scene = &tracker->scene;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const vks_object *object = &scene->objects[i];
        if (!vks_is_listed(object) || time - object->seen > scene->desc.max_unseen)
            continue;
        const vks_shape shape = shown_shape(tracker, object, time);
        if (vks_is_inside(shape.centre, scene->frame))
            tracker->tracks[count++] = track_of(tracker, object, shape, time, frame_size);
    }
    tracker->shown = time;
    tracker->tracking = (vks_tracking){.struct_size = sizeof tracker->tracking,
                                       .tracks = tracker->tracks,
                                       .count = count,
                                       .frame_size = frame_size,
                                       .truncated = scene->truncated};
    *tracking = &tracker->tracking;
    return VKS_OK;
}

void vks_timed_tracker_destroy(vks_timed_tracker *tracker) {
    free(tracker);
}
