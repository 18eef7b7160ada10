#include "track/timed/camera.h"

/* Only this many objects propose and judge shifts, and only this many shifts are tried, which
 * bounds the cost in a crowd. */
enum { MOST_WITNESSES = 8, MOST_SHIFTS = 64 };
/* Fewer objects than this vanish together by chance. */
enum { LEAST_FOR_CUT = 3 };

/* The overlap at which a shifted object has found a box. */
static const double found_overlap = 0.5;
/* The longest jerk, in units of the longer side of the box. */
static const double longest_jerk = 2;

/* Objects that were sure in the search before, and so should have a box in this one. */
typedef struct witnesses {
    vks_shape shapes[MOST_WITNESSES];
    uint32_t count, paired;
} witnesses;

typedef struct jerk {
    vks_vector shift;
    uint32_t found; /* Witnesses that it takes to a box. */
    double overlap; /* Their sum. */
} jerk;

static witnesses call_witnesses(const vks_scene *scene, const vks_pairing *pairing) {
    witnesses called = {0};
    for (uint32_t i = 0; i < scene->object_count && called.count < MOST_WITNESSES; i++) {
        const vks_object *object = &scene->objects[i];
        if (!vks_is_listed(object) || object->missed || object->box.score < scene->desc.threshold)
            continue;
        const vks_shape shape = vks_filter_shape(&object->filter, 0);
        const uint32_t sighting = pairing->sighting_of[i];
        called.shapes[called.count++] = shape;
        called.paired += sighting != VKS_UNASSIGNED;
    }
    return called;
}

static double best_overlap(const vks_scene *scene, vks_shape shape) {
    uint16_t near[VKS_TRACKER_MAX_TRACKS];
    const uint32_t count = vks_find_nearby(&scene->nearby, shape, near);
    double best = 0;
    for (uint32_t i = 0; i < count; i++)
        best = vks_greater(best, vks_shape_overlap(shape, scene->shapes[near[i]]));
    return best;
}

static jerk try_shift(const vks_scene *scene, const witnesses *called, vks_vector shift) {
    jerk tried = {.shift = shift};
    for (uint32_t i = 0; i < called->count; i++) {
        vks_shape shape = called->shapes[i];
        shape.centre = (vks_vector){shape.centre.x + shift.x, shape.centre.y + shift.y};
        const double overlap = best_overlap(scene, shape);
        tried.found += overlap >= found_overlap;
        tried.overlap += overlap >= found_overlap ? overlap : 0;
    }
    return tried;
}

/* Each witness proposes the shifts that take it to a strong box near by. */
static jerk find_jerk(const vks_scene *scene, const witnesses *called) {
    jerk best = {0};
    uint32_t tries = 0;
    for (const vks_shape *from = called->shapes; from < called->shapes + called->count; from++) {
        const double side = 2 * longest_jerk * vks_greater(from->size.x, from->size.y);
        uint16_t near[VKS_TRACKER_MAX_TRACKS];
        const uint32_t count =
            vks_find_nearby(&scene->nearby, (vks_shape){from->centre, {side, side}}, near);
        for (uint32_t i = 0; i < count && tries < MOST_SHIFTS; i++) {
            if (scene->sightings[near[i]].strength < 0)
                continue;
            const vks_vector to = scene->shapes[near[i]].centre;
            const jerk tried = try_shift(
                scene, called, (vks_vector){to.x - from->centre.x, to.y - from->centre.y});
            best = tried.overlap > best.overlap ? tried : best;
            tries++;
        }
    }
    return best;
}

/* The camera may go on turning, or may have stopped. */
static void apply_jerk(vks_scene *scene, vks_vector shift) {
    const double seconds = vks_greater(scene->interval, 0.001);
    for (uint32_t i = 0; i < scene->object_count; i++) {
        vks_filter *filter = &scene->objects[i].filter;
        vks_transform_filter(filter, (vks_vector){1, 1}, shift);
        vks_loosen_filter(filter, (vks_vector){0},
                          (vks_vector){shift.x / seconds, shift.y / seconds});
    }
}

static bool has_strangers(const vks_scene *scene) {
    for (uint32_t i = 0; i < scene->sighting_count; i++)
        if (scene->sightings[i].object == VKS_UNASSIGNED && scene->sightings[i].strength >= 1)
            return true;
    return false;
}

void vks_follow_camera(vks_scene *scene, vks_pairing *pairing) {
    const witnesses called = call_witnesses(scene, pairing);
    if (2 * called.paired > called.count || (called.count < 2 && !has_strangers(scene)))
        return;
    const jerk best = find_jerk(scene, &called);
    if (2 * best.found > called.count)
        apply_jerk(scene, best.shift);
    else if (called.count >= LEAST_FOR_CUT && 4 * called.paired <= called.count &&
             has_strangers(scene))
        scene->object_count = 0;
    else
        return;
    vks_pair_up(scene, pairing);
}
