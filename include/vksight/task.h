/* What the one-object layer takes and gives, on the runner (detector.h, follower.h) and in a
 * renderer (watcher.h). Needs no runner. */
#ifndef VKSIGHT_TASK_H
#define VKSIGHT_TASK_H

#include <vksight/hog.h>
#include <vksight/track.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The boxes of one frame. The object that found them owns all of it. */
typedef struct vks_detections {
    size_t struct_size;
    const vks_box *boxes; /* Best score first. */
    uint32_t count;
    vks_size frame_size;      /* Upright, as the boxes are. */
    const vks_box_list *list; /* The same boxes behind their header, which counts the hits. */
    uint32_t hit_limit;     /* If list->truncated, only this many of the strongest hits counted. */
    bool level_cap_reached; /* max_levels left larger objects unsearched. */
    vks_size reduced_size;  /* If the frame was too large, what was searched; otherwise 0 x 0. */
    int32_t height_cap;     /* A model's max_height, if it left larger objects unsearched, or 0. */
    double time;            /* That of a watcher's picture, in seconds. */
} vks_detections;

/* The tracker that a follower or a watcher has by default with `search`: the defaults for its first
 * model, but with the search's threshold if you changed that. Start from this to change the rest.
 *
 * Both objects also search for the weak boxes that their tracker can use, and keep those out of the
 * detections. A further model's scores count as they would if it were the first. */
VKS_API void vks_task_tracker_defaults(vks_timed_tracker_desc *desc, size_t size,
                                       const vks_hog_desc *search);

#ifdef __cplusplus
}
#endif
#endif
