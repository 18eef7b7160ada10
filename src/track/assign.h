/* The assignment problem, solved by shortest augmenting paths (the Hungarian method). */
#ifndef VKS_TRACK_ASSIGN_H
#define VKS_TRACK_ASSIGN_H

#include <vksight/track.h>

#define VKS_UNASSIGNED UINT32_MAX

typedef struct vks_assignment {
    uint32_t rows, columns;                  /* No more rows than columns. */
    float *gains;                            /* Row by row, all finite. */
    uint32_t row_of[VKS_TRACKER_MAX_TRACKS]; /* The result, for each column. */

    double row_prices[VKS_TRACKER_MAX_TRACKS], column_prices[VKS_TRACKER_MAX_TRACKS];
    double slack[VKS_TRACKER_MAX_TRACKS];
    uint32_t reached_from[VKS_TRACKER_MAX_TRACKS];
    bool visited[VKS_TRACKER_MAX_TRACKS];
} vks_assignment;

/* Gives each row a column of its own, so that the sum of their gains is greatest. */
void vks_assign(vks_assignment *problem);

#endif
