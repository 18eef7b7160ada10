/* Decides which sighting continues which object. */
#ifndef VKS_TRACK_TIMED_PAIRING_H
#define VKS_TRACK_TIMED_PAIRING_H

#include "track/timed/scene.h"

/* An object bids for its best few sightings only, which bounds the memory. */
enum { VKS_MOST_BIDS = 6 };

typedef struct vks_bids {
    uint32_t count;
    uint16_t sightings[VKS_MOST_BIDS];
    float gains[VKS_MOST_BIDS];
} vks_bids;

typedef struct vks_pairing {
    uint32_t sighting_of[VKS_TRACKER_MAX_TRACKS]; /* For each object, or VKS_UNASSIGNED. */

    vks_bids bids[VKS_TRACKER_MAX_TRACKS];
    /* Objects that compete for sightings, directly or through others, form a group. */
    uint32_t leader[VKS_TRACKER_MAX_TRACKS], next_in_group[VKS_TRACKER_MAX_TRACKS];
    uint32_t column_of[VKS_TRACKER_MAX_TRACKS];
    uint32_t row_objects[VKS_TRACKER_MAX_TRACKS], column_sightings[VKS_TRACKER_MAX_TRACKS];
    vks_assignment assignment; /* Its gains have room for max_tracks * VKS_TRACKER_MAX_TRACKS. */
} vks_pairing;

/* Sets the pairing's `sighting_of`, and each sighting's `object`. */
void vks_pair_up(vks_scene *scene, vks_pairing *pairing);

/* A sighting's shape, with what the frame's edge has cut off it restored from the object's. */
vks_shape vks_whole_shape(const vks_scene *scene, const vks_object *object, uint32_t sighting);

#endif
