/* A detector's jobs: one or more for each kind of frame, of which it keeps those used last. */
#ifndef VKS_TASKS_JOB_POOL_H
#define VKS_TASKS_JOB_POOL_H

#include <vksight/detector.h>

typedef struct vks_pooled_job {
    vks_job *job; /* NULL in a free place. */
    vks_frame frame;
    uint32_t max_hits;
    uint32_t slot_count, taken_slots; /* The second has a bit for each slot. */
    uint64_t last_use;
} vks_pooled_job;

/* A slot that holds one frame. */
typedef struct vks_seat {
    vks_pooled_job *owner;
    uint32_t slot;
} vks_seat;

typedef struct vks_job_pool {
    vks_runner *runner;
    const vks_hog_desc *search;
    uint32_t max_jobs;
    uint32_t stream_slots; /* For a kind of frame that comes again before the last has left. */

    uint64_t uses;
    /* Each frame in flight may have its own job, and one of them a second for its retry. */
    vks_pooled_job jobs[VKS_DETECTOR_MAX_FRAMES + 1];
} vks_job_pool;

/* Takes a slot for a frame, in a job with room for at least `max_hits`. */
vks_status vks_take_seat(vks_job_pool *pool, const vks_frame *frame, uint32_t max_hits,
                         vks_seat *seat, vks_error *error);
void vks_leave_seat(vks_seat seat);

static inline void *vks_seat_pixels(vks_seat seat) {
    return vks_job_get_input(seat.owner->job, seat.slot, 0);
}

void vks_free_job_pool(vks_job_pool *pool);

#endif
