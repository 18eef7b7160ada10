/* The camera's motion, from the flow of points on the background, as in BoT-SORT (Aharon et al.,
 * 2022). */
#ifndef VKS_TASKS_BACKGROUND_H
#define VKS_TASKS_BACKGROUND_H

#include <vksight/track.h>

enum { VKS_BACKGROUND_COLUMNS = 16, VKS_BACKGROUND_POINTS = 10 * VKS_BACKGROUND_COLUMNS };

typedef struct vks_background {
    vks_keypoint_list list;
    vks_keypoint points[VKS_BACKGROUND_POINTS];
} vks_background;

/* As vks_timed_tracker_move_camera takes it. */
typedef struct vks_camera_move {
    double right, down, zoom;
} vks_camera_move;

/* A grid over the frame, less the points that lie on a track. */
void vks_pick_background(const vks_tracking *tracking, vks_background *background);

/* False if too few points agree. */
bool vks_fit_camera(const vks_background *background, const vks_keypoint *moved,
                    const vks_flow *flows, vks_size frame, vks_camera_move *move);

#endif
