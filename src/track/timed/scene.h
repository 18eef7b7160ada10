/* What the parts of the timed tracker share: its objects, and the boxes of the newest search. */
#ifndef VKS_TRACK_TIMED_SCENE_H
#define VKS_TRACK_TIMED_SCENE_H

#include "track/assign.h"
#include "track/colours.h"
#include "track/timed/filter.h"
#include "track/timed/nearby.h"

typedef struct vks_object {
    vks_filter filter;
    vks_box box; /* The last detection. */
    uint32_t id; /* 0 until it is first listed. */
    uint32_t detections;
    double seen;       /* The time of the last detection. */
    bool missed;       /* By the last search. */
    double confidence; /* It gets an id at 1, and is listed while this is above 0. */
    double last_error; /* Along x, in standard deviations. */
    vks_shape lag;     /* What was shown less what is now believed, at the time last asked for. */
    vks_colours colours;
} vks_object;

static inline bool vks_is_listed(const vks_object *object) {
    return object->id && object->confidence > 0;
}

typedef struct vks_sighting {
    const vks_box *box;
    const uint8_t *signature; /* Or NULL. */
    double strength;          /* Its score: 0 at the threshold, and 1 where it is sure. */
    uint32_t object;          /* The one that it continues, or VKS_UNASSIGNED. */
} vks_sighting;

static inline double vks_weakness(const vks_sighting *sighting) {
    return vks_greater(1 - sighting->strength, 0);
}

typedef struct vks_scene {
    vks_timed_tracker_desc desc;
    vks_size frame;  /* Of the last search. Everything here is in its pixels. */
    double time;     /* To which the filters have advanced. */
    double interval; /* Between the last two searches. */
    bool is_new;     /* This search is the first, whose boxes are all listed at once. */
    double unrest;   /* How much more erratic than walkers the objects have been. */

    vks_object *objects; /* Oldest first. */
    uint32_t object_count, last_id;
    bool truncated;

    uint32_t sighting_count;
    vks_sighting sightings[VKS_TRACKER_MAX_TRACKS];
    vks_shape shapes[VKS_TRACKER_MAX_TRACKS]; /* Of the sightings. */
    vks_nearby nearby;                        /* Of the shapes. */
} vks_scene;

#endif
