/* What the boxes alone show of the camera: that it has jerked, or that the scene has been cut. */
#ifndef VKS_TRACK_TIMED_CAMERA_H
#define VKS_TRACK_TIMED_CAMERA_H

#include "track/timed/pairing.h"

/* Call it after pairing. If most objects have lost their boxes at once, it moves them all to where
 * the boxes are, or ends them all if there is no such place. It then pairs again. */
void vks_follow_camera(vks_scene *scene, vks_pairing *pairing);

#endif
