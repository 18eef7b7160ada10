/* When a track begins, is listed, and ends. */
#ifndef VKS_TRACK_TIMED_LIFE_H
#define VKS_TRACK_TIMED_LIFE_H

#include "track/timed/pairing.h"

/* Corrects the objects that have a sighting, doubts the others, and begins new ones. */
void vks_apply_pairs(vks_scene *scene, const vks_pairing *pairing);

/* Ends the objects that have been missed for too long at `time`, or have left. */
void vks_end_objects(vks_scene *scene, double time);

#endif
