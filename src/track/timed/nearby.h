/* Finds the boxes that may touch a rectangle, without trying each of them.
 *
 * The frame is cut into strips along each axis. For each strip, one set of bits holds the boxes
 * that have begun by it, and another those that have not yet ended. A query intersects four sets,
 * 64 boxes at a time. Unlike a grid of cells, this suits boxes of any mix of sizes. */
#ifndef VKS_TRACK_TIMED_NEARBY_H
#define VKS_TRACK_TIMED_NEARBY_H

#include "track/shape.h"

#include <vksight/track.h>

enum { VKS_STRIPS = 64, VKS_BOX_WORDS = VKS_TRACKER_MAX_TRACKS / 64 };

typedef struct vks_strips {
    double per_pixel;
    uint64_t begun[VKS_BOX_WORDS][VKS_STRIPS], unended[VKS_BOX_WORDS][VKS_STRIPS];
} vks_strips;

typedef struct vks_nearby {
    uint32_t words;
    vks_strips columns, rows;
} vks_nearby;

void vks_index_shapes(vks_nearby *index, const vks_shape *shapes, uint32_t count, vks_size frame);

/* Writes the indices of all shapes that touch `area`, and of a few more, in rising order. Returns
 * how many there are. */
uint32_t vks_find_nearby(const vks_nearby *index, vks_shape area,
                         uint16_t found[VKS_TRACKER_MAX_TRACKS]);

#endif
