/* A timed tracker in memory that its owner allocates and frees. */
#ifndef VKS_TRACK_TIMED_MEMORY_H
#define VKS_TRACK_TIMED_MEMORY_H

#include <vksight/track.h>

/* Reads a caller's description into `desc`, and gives the size of its tracker. */
vks_status vks_measure_timed_tracker(const vks_timed_tracker_desc *given,
                                     vks_timed_tracker_desc *desc, size_t *size, vks_error *error);

/* `tracker` points to that many zeroed bytes. */
void vks_start_timed_tracker(vks_timed_tracker *tracker, const vks_timed_tracker_desc *desc);

#endif
