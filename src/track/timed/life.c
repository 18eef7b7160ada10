/* Weak boxes continue a track but do not begin one, as in ByteTrack (Zhang et al., 2022). */
#include "track/timed/life.h"

/* Searches that are closer together than this many seconds repeat each other's mistakes, so each
 * counts as a share of one look. */
static const double look_seconds = 0.1;

/* A track's confidence begins at its box's strength and this. More lists it sooner, true or not. */
static const double first_confidence = 0.3;
/* More bridges longer gaps, and shows a box for longer after its object has gone. */
static const double most_confidence = 5;
/* Each look adds its box's strength, and up to this for an object that moves at this many heights a
 * second, since most false boxes lie on the scenery. */
static const double motion_credit = 0.7;
static const double moving_pace = 0.5;
/* It adds this too once the object has an id, because a box where one was expected is likelier to
 * be true than its score says. More keeps a half hidden person listed, and a false track too. */
static const double known_credit = 0.25;
/* A look that misses costs this: less where another object is in front, and more at the frame's
 * side, where people leave. */
static const double miss_cost = 0.7;
static const double hidden_cost = 0.3;
static const double edge_cost = 3;

/* The share of an object that other boxes must cover to hide it. */
static const double hiding_cover = 0.4;
/* A box that is nested with a better one by more shows a part of it, or its surroundings. */
static const double duplicate_nesting = 0.8;
/* How far a look moves the remembered colours. */
static const double colour_gain = 0.1;

/* Errors that keep their sign from one search to the next mean that the filters lag. The unrest
 * rises while their correlation is above this, and falls while it is below. */
static const double usual_correlation = 0.4;
/* Faster suits a camera that starts and stops, and lets chance unsettle the filters. */
static const double unrest_rate = 1;
static const double most_unrest = 1000;

static double look_weight(const vks_scene *scene) {
    return vks_lesser(scene->interval / look_seconds, 1);
}

/* The areas that `shape` shares with the boxes of other objects, as a share of its own. */
static double cover_of(const vks_scene *scene, uint32_t object, vks_shape shape) {
    uint16_t near[VKS_TRACKER_MAX_TRACKS];
    const uint32_t count = vks_find_nearby(&scene->nearby, shape, near);
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t owner = scene->sightings[near[i]].object;
        if (owner != VKS_UNASSIGNED && owner != object)
            area += vks_shared_area(shape, scene->shapes[near[i]]);
    }
    return area / (shape.size.x * shape.size.y);
}

static bool is_cut_by_edge(const vks_scene *scene, vks_shape shape) {
    return fabs(2 * shape.centre.x - scene->frame.width) + shape.size.x > scene->frame.width;
}

static void miss(vks_scene *scene, uint32_t index) {
    vks_object *object = &scene->objects[index];
    object->missed = true;
    object->last_error = 0;
    vks_slow_filter(&object->filter, scene->interval);
    if (object->confidence <= 0)
        return;
    const vks_shape shape = vks_filter_shape(&object->filter, 0);
    double cost = cover_of(scene, index, shape) > hiding_cover ? hidden_cost : miss_cost;
    if (is_cut_by_edge(scene, shape))
        cost = edge_cost;
    object->confidence = vks_greater(object->confidence - cost * look_weight(scene), 0);
}

static void gain_confidence(vks_object *object, double strength, double weight) {
    const vks_filter *filter = &object->filter;
    const double pace = (fabs(filter->x.speed) + fabs(filter->y.speed)) / filter->height.place;
    const double credit = strength + (object->id ? known_credit : 0) +
                          motion_credit * vks_lesser(pace / moving_pace, 1);
    object->confidence = vks_clamp(object->confidence + credit * weight,
                                   strength >= 1 ? strength : 0, most_confidence);
}

/* Returns the product of this error and the last. */
static double detect(vks_scene *scene, uint32_t index, uint32_t sighting_index) {
    vks_object *object = &scene->objects[index];
    const vks_sighting *sighting = &scene->sightings[sighting_index];
    const vks_shape shape = vks_whole_shape(scene, object, sighting_index);
    const double weight = look_weight(scene), strength = sighting->strength;
    const double error = vks_clamp(
        vks_correct_filter(&object->filter, shape, vks_weakness(sighting), weight), -2, 2);
    const double product = error * object->last_error;
    if (sighting->signature && strength >= 0 && cover_of(scene, index, shape) < hiding_cover)
        vks_learn_colours(&object->colours, sighting->signature, colour_gain * weight);
    gain_confidence(object, strength, weight);
    object->last_error = error;
    object->box = *sighting->box;
    object->seen = scene->time;
    object->missed = false;
    object->detections++;
    return product;
}

static bool is_duplicate(const vks_scene *scene, uint32_t index) {
    const vks_box *box = scene->sightings[index].box;
    uint16_t near[VKS_TRACKER_MAX_TRACKS];
    const uint32_t count = vks_find_nearby(&scene->nearby, scene->shapes[index], near);
    for (uint32_t i = 0; i < count; i++) {
        const vks_sighting *other = &scene->sightings[near[i]];
        if (other->object != VKS_UNASSIGNED && other->box->model == box->model &&
            other->box->score >= box->score &&
            vks_shape_nesting(scene->shapes[near[i]], scene->shapes[index]) > duplicate_nesting)
            return true;
    }
    return false;
}

static void begin(vks_scene *scene, uint32_t index) {
    vks_sighting *sighting = &scene->sightings[index];
    if (scene->object_count == scene->desc.max_tracks) {
        scene->truncated = true;
        return;
    }
    sighting->object = scene->object_count++;
    vks_object *object = &scene->objects[sighting->object];
    *object = (vks_object){.filter = vks_begin_filter(scene->shapes[index], vks_weakness(sighting)),
                           .box = *sighting->box,
                           .detections = 1,
                           .seen = scene->time,
                           .confidence = sighting->strength + first_confidence};
    if (sighting->signature)
        vks_learn_colours(&object->colours, sighting->signature, 1);
}

/* Wild moves of the camera could otherwise take a box beyond all numbers. */
static bool is_runaway(const vks_filter *filter) {
    return fabs(filter->x.place) + fabs(filter->y.place) + filter->height.place > 4.0 * INT32_MAX;
}

void vks_end_objects(vks_scene *scene, double time) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const vks_object *object = &scene->objects[i];
        const vks_vector centre = {object->filter.x.place, object->filter.y.place};
        const bool given_up = (object->missed && !vks_is_inside(centre, scene->frame)) ||
                              (!object->id && object->confidence <= 0);
        if (given_up || is_runaway(&object->filter) || time - object->seen > scene->desc.max_unseen)
            continue;
        if (kept++ != i)
            scene->objects[kept - 1] = *object;
    }
    scene->object_count = kept;
}

static void continue_objects(vks_scene *scene, const vks_pairing *pairing) {
    double excess = 0, detected = 0;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        if (pairing->sighting_of[i] == VKS_UNASSIGNED) {
            miss(scene, i);
        } else {
            excess += detect(scene, i, pairing->sighting_of[i]) - usual_correlation;
            detected++;
        }
    }
    if (detected > 0)
        scene->unrest =
            vks_clamp(scene->unrest * exp(unrest_rate * look_weight(scene) * excess / detected), 1,
                      most_unrest);
}

void vks_apply_pairs(vks_scene *scene, const vks_pairing *pairing) {
    continue_objects(scene, pairing);
    vks_end_objects(scene, scene->time);
    for (uint32_t i = 0; i < scene->sighting_count; i++)
        if (scene->sightings[i].object == VKS_UNASSIGNED && scene->sightings[i].strength >= 0 &&
            !is_duplicate(scene, i))
            begin(scene, i);
    for (vks_object *object = scene->objects; object < scene->objects + scene->object_count;
         object++)
        if (!object->id && (scene->is_new || object->confidence >= 1))
            object->id = ++scene->last_id;
}
