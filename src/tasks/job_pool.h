/* A detector's jobs: one or more for each kind of frame, of which it keeps those used last. Any
 * thread may take and leave seats. Jobs are made outside the lock, so that a new size of frame
 * holds up only the threads that need it. */
#ifndef VKS_TASKS_JOB_POOL_H
#define VKS_TASKS_JOB_POOL_H

#include "runner/lock.h"
#include "tasks/fitting.h"

typedef struct vks_pooled_job {
    vks_job *job; /* NULL while it is being made. */
    vks_fitting fitting;
    uint32_t max_hits;
    uint32_t slot_count;  /* 0 in a free place. */
    uint32_t taken_slots; /* A bit for each. */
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
    uint32_t max_jobs, max_slots;

    vks_lock *lock;
    uint64_t uses;
    /* Each frame in flight may have its own job, and one of them a second that it is moving to. */
    vks_pooled_job jobs[VKS_DETECTOR_MAX_FRAMES + 1];
} vks_job_pool;

/* `desc` has its runner and its search, which must outlive the pool. */
vks_status vks_open_job_pool(vks_job_pool *pool, const vks_detector_desc *desc, vks_error *error);

/* Takes a slot for a frame, in a job with room for at least `max_hits`. */
vks_status vks_take_seat(vks_job_pool *pool, const vks_fitting *fitting, uint32_t max_hits,
                         vks_seat *seat, vks_error *error);
void vks_leave_seat(vks_job_pool *pool, vks_seat seat);

static inline void *vks_seat_pixels(vks_seat seat) {
    return vks_job_get_input(seat.owner->job, seat.slot, 0);
}

/* No other thread may be using the pool in these two. The second accepts a zeroed one. */
void vks_empty_job_pool(vks_job_pool *pool);
void vks_close_job_pool(vks_job_pool *pool);

#endif
